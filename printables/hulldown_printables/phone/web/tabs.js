// One tab at a time. The browser's history holds the place, so Back and a reload both work.
const FORMS = { refit: RefitForm, result: ResultForm };
const sections = all("main > section");

function show(place) {
  const target = (place?.id && document.getElementById(place.id)) || sections[0];
  const section = target.closest("section");
  for (const other of sections) other.hidden = other !== section;
  for (const tab of all("nav a")) {
    if (tab.getAttribute("href") === `#${section.id}`) tab.setAttribute("aria-current", "page");
    else tab.removeAttribute("aria-current");
  }
  document.body.classList.toggle("in-form", section.id === "form");
  if (section.id === "form") new FORMS[place.form](place.subject).open();
  return target;
}

function go(place) {
  history.pushState({ ...place, page }, "");
  const target = show(place);
  if (target.matches("details")) {
    target.open = true;
    target.scrollIntoView();
  } else {
    window.scrollTo(0, 0);
  }
}

// A newer page at the same address may no longer have the form that was open.
function comeBack() {
  const place = history.state?.page === page ? history.state : null;
  const subjects = { refit: forms?.rosters, result: forms?.tables }[place?.form];
  show(place?.form && !subjects?.[place.subject] ? null : place);
}

for (const fold of all("details")) {
  const key = `${page}:${fold.id}`;
  fold.open = recall(key) ?? fold.matches(".stays-open");
  fold.addEventListener("toggle", () => remember(key, fold.open));
}
document.addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='#']");
  const opener = event.target.closest("[data-form]");
  if (link) {
    event.preventDefault();
    go({ id: link.getAttribute("href").slice(1) });
  } else if (opener) {
    go({ id: "form", ...opener.dataset });
  }
});
window.addEventListener("popstate", comeBack);
document.documentElement.classList.add("scripted");
comeBack();
