"""Write certificates: a second, plain search that uses only the rules that `guesstree.checker` knows."""
