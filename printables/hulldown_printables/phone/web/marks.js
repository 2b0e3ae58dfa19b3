// Hull boxes, spent cards and tracks. Each holder with a key remembers its own inputs.
const valueOf = (input) => (input.type === "checkbox" ? input.checked : input.value);
const startingValue = (input) => (input.type === "checkbox" ? input.defaultChecked : "");
const ticksOn = (holder) => all("text", holder).filter((text) => /^[☐☒]$/.test(text.textContent));

function setMarks(holder, values) {
  all("input", holder).forEach((input, place) => {
    input[input.type === "checkbox" ? "checked" : "value"] = values?.[place] ?? startingValue(input);
  });
  showMarks(holder);
}

function showMarks(holder) {
  const spent = all(".spent", holder);
  ticksOn(holder).forEach((tick, place) => (tick.textContent = spent[place]?.checked ? "☒" : "☐"));
  holder.classList.toggle("wrecked", Boolean(all(".box", holder).pop()?.checked));
}

// Boxes fill from the first. Tapping the last that is marked takes it off again.
function fillBoxes(holder, tapped) {
  const boxes = all(".box", holder);
  const place = boxes.indexOf(tapped);
  const wasLast = !tapped.checked && !boxes[place + 1]?.checked;
  boxes.forEach((box, other) => (box.checked = other < place || (other === place && !wasLast)));
}

for (const holder of all("[data-key]")) {
  setMarks(holder, recall(holder.dataset.key));
  holder.addEventListener("input", ({ target }) => {
    if (target.matches(".box")) fillBoxes(holder, target);
    remember(holder.dataset.key, all("input", holder).map(valueOf));
    showMarks(holder);
  });
  ticksOn(holder).forEach((tick, place) => tick.addEventListener("click", () => all(".spent", holder)[place]?.click()));
}

for (const button of all(".clear")) {
  button.addEventListener("click", () => {
    if (button.textContent === say.clear) {
      button.textContent = say.clearSure;
      setTimeout(() => (button.textContent = say.clear), 4000);
      return;
    }
    button.textContent = say.clear;
    for (const holder of all("[data-key]", button.closest("details"))) {
      remember(holder.dataset.key, null);
      setMarks(holder, null);
    }
  });
}
