"""The revision of the search, which says whose bounds a checkpoint holds."""

# Raise this with any correction of a fault that could have given a false bound. A checkpoint of another
# revision then keeps its tree, which is counted afresh, and loses its bounds, which cannot be checked.
REVISION = 1
