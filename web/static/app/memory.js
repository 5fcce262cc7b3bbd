// What the browser keeps between visits. Where storage is blocked or full, it lasts as long as the tab.

const inThisTab = new Map();

export function recall(name, otherwise) {
  if (inThisTab.has(name)) return inThisTab.get(name);
  try {
    return JSON.parse(localStorage.getItem(`guesstree.${name}`)) ?? otherwise;
  } catch {
    return otherwise;
  }
}

export function remember(name, value) {
  try {
    localStorage.setItem(`guesstree.${name}`, JSON.stringify(value));
    inThisTab.delete(name);
  } catch {
    inThisTab.set(name, value);
  }
}
