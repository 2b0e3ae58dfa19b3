// What the page was given, and what the phone remembers across a reload.
const { say, forms, page } = JSON.parse(document.getElementById("data").textContent);
const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Some phones give an attachment no storage. The window's name outlives a reload there.
function inWindowName() {
  try {
    return JSON.parse(window.name).hulldown || {};
  } catch {
    return {};
  }
}

function recall(key) {
  try {
    return JSON.parse(localStorage.getItem(`hulldown:${key}`)) ?? inWindowName()[key];
  } catch {
    return inWindowName()[key];
  }
}

function remember(key, value) {
  try {
    localStorage.setItem(`hulldown:${key}`, JSON.stringify(value));
  } catch {
    window.name = JSON.stringify({ hulldown: { ...inWindowName(), [key]: value } });
  }
}
