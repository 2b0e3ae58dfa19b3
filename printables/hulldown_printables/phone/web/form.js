// What the two forms share: their controls, their draft, and the message that they end in.
const sum = (numbers) => numbers.reduce((total, number) => total + number, 0);

// Words go in as text nodes, and so are never read as markup.
function element(tag, properties, ...children) {
  const [name, ...classes] = tag.split(".");
  const made = document.createElement(name);
  made.classList.add(...classes);
  for (const [key, value] of Object.entries(properties)) {
    if (key.includes("-")) made.setAttribute(key, value);
    else made[key] = value;
  }
  made.append(...children.flat(Infinity).filter((child) => child || child === 0));
  return made;
}

// A form's draft is plain data. Each edit stores it, and draws the form again.
class Form {
  constructor(kind, subject, basis) {
    this.kind = kind;
    this.basis = basis;
    this.key = JSON.stringify([forms.campaign, kind, subject, basis]);
    this.place = document.getElementById("form");
  }

  open() {
    this.draft = recall(this.key) ?? this.blank();
    this.draw();
  }

  save() {
    const now = Math.max(0, Math.floor(Date.now() / 1000 - forms.epoch));
    this.draft.stamp = Math.max(now, (this.draft.stamp ?? 0) + 1);
    remember(this.key, this.draft);
  }

  edit(change) {
    const controls = () => all("button, input, select", this.place);
    const focused = controls().indexOf(document.activeElement);
    const top = window.scrollY;
    change();
    this.save();
    this.draw();
    const successor = controls()[focused];
    if (successor?.type !== "text") successor?.focus({ preventScroll: true });
    window.scrollTo(0, top);
  }

  draw() {
    const back = element("button.quiet", { onclick: () => history.back() }, say.back);
    const again = this.button(say.startOver, () => (this.draft = { ...this.blank(), stamp: this.draft.stamp }), ".quiet.wide");
    this.ending = element("div", {});
    const bar = element("div.row.form-bar", {}, back, element("div", { "aria-live": "polite" }, this.status()));
    this.place.replaceChildren(element("div", {}, bar, element("h2", {}, this.title()), this.fields(), this.ending, again));
    this.drawMessage();
  }

  button(words, change, classes = "", properties = {}) {
    return element(`button${classes}`, { onclick: () => this.edit(change), ...properties }, words);
  }

  tick(words, holder, field) {
    const onchange = () => this.edit(() => (holder[field] = !holder[field]));
    return element("label.row", {}, element("span", {}, words), element("input", { type: "checkbox", checked: holder[field], onchange }));
  }

  stepper(name, holder, field, most, note = "") {
    const step = (sign, by, disabled) =>
      this.button(sign, () => (holder[field] += by), ".square", { disabled, "aria-label": `${name} ${sign}` });
    const caption = element("span", {}, name, note && element("small", {}, note));
    const value = holder[field];
    return element("div.row.stepper", {}, caption, step("−", -1, value <= 0), element("output", {}, value), step("+", 1, value >= most));
  }

  text() {
    const heading = ["Hulldown", forms.titles[this.kind], forms.campaign, `${forms.phrases.round} ${forms.round}`, ...this.heading()];
    const reference = `Ref ${(this.draft.stamp ?? 0).toString(36).padStart(6, "0")}-${this.basis}`;
    const lines = [heading, ...this.lines(), [reference]];
    return lines.map((fields) => fields.filter(Boolean).join(" · ")).join("\n• ");
  }

  drawMessage() {
    const heading = element("h2", {}, say.message);
    const obstacle = this.obstacle();
    if (obstacle) {
      this.ending.replaceChildren(heading, element("p.note", {}, obstacle));
      return;
    }
    const text = this.text();
    const box = element("textarea", { value: text, readOnly: true, "aria-label": say.message });
    const copy = element("button.primary", { onclick: () => copyFrom(box).then(() => (copy.textContent = say.copied), () => {}) }, say.copy);
    const share = navigator.share && element("button", { onclick: () => navigator.share({ text }).catch(() => {}) }, say.share);
    this.ending.replaceChildren(heading, box, element("div.row.even", {}, copy, share), element("p.muted", {}, say.sendIt));
    box.style.height = `${box.scrollHeight + 2}px`;
  }
}

// The clipboard is closed to some attachments. If both ways fail, the text is left selected, to copy by hand.
async function copyFrom(box) {
  box.select();
  box.setSelectionRange(0, box.value.length);
  if (!document.execCommand("copy")) await navigator.clipboard.writeText(box.value);
}

// A mark such as "kills 2", or nothing for none.
const counted = (phrase, count) => count && `${forms.phrases[phrase]} ${count}`;
