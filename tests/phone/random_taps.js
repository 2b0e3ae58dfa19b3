// Taps at random on a player's refit, and returns each message that the form gave with no warning on show.
const [player, taps] = arguments;
let seed = 7;
const pick = (things) => things[(seed = (seed * 48271) % 2147483647) % things.length];
const within = (selector) => [...document.querySelectorAll(`#form ${selector}`)];
document.querySelector(`[data-form=refit][data-subject="${player}"]`).click();
const messages = new Set();
for (let tap = 0; tap < taps; tap++) {
  const offers = within(".offer");
  pick(offers.length ? offers : within(".panel :is(button:enabled, [type=checkbox])")).click();
  const [box] = within("textarea");
  if (box && !within(".warning").length) messages.add(box.value);
}
return [...messages];
