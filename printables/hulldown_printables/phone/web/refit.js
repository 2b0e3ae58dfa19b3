// A refit. It adds up points and offers what fits, from the core's data. Hulldown judges the message.
class RefitForm extends Form {
  constructor(player) {
    super("refit", player, forms.rosters[player].basis);
    this.player = forms.players[player];
    this.roster = forms.rosters[player];
    this.picking = null; // the tank whose list of cards is open, or "tank" for the list of tanks
  }

  blank() {
    const tanks = this.roster.tanks.map(({ type, cards, home }, own) => ({ own, type, cards: [...cards], home, repair: 0 }));
    return { nation: this.roster.nations[0], tanks };
  }

  get offer() {
    return forms.nations[this.draft.nation];
  }

  entry(kind, id) {
    const unknown = { id, name: id, points: 0, foreign: true, refuses: [], slotSize: 1, extraSlots: [] };
    return this.offer[kind].find((entry) => entry.id === id) ?? unknown;
  }

  cardsOf(tank) {
    return tank.cards.map((id) => this.entry("cards", id));
  }

  past(tank) {
    return this.roster.tanks[tank.own] ?? { damage: 0, experience: 0 };
  }

  pointsOf(tank) {
    return this.entry("tanks", tank.type).points + sum(this.cardsOf(tank).map((card) => card.points));
  }

  earnedBy(tank) {
    const crew = sum(this.cardsOf(tank).map((card) => (card.crew ? card.points : 0)));
    return Math.min(Math.max(0, crew), this.past(tank).experience);
  }

  totals(tanks = this.draft.tanks) {
    const { missionLimit, missionExtra, catchUp } = this.roster;
    const kept = tanks.filter((tank) => !tank.sold);
    const costs = tanks.map((tank) => (tank.sold ? this.past(tank).forfeit : tank.repair * (forms.repairPrice ?? 0)));
    const budget = this.roster.budget - sum(costs);
    const allowed = (missionLimit ?? budget) + missionExtra;
    const atHome = sum(kept.filter((tank) => tank.home).map((tank) => this.pointsOf(tank) - this.earnedBy(tank)));
    const extras = catchUp + sum(kept.map((tank) => this.earnedBy(tank))) + Math.min(atHome, Math.max(0, budget - allowed));
    const limit = Math.max(0, allowed + extras);
    const points = sum(kept.map((tank) => this.pointsOf(tank)));
    return { budget, limit, points, spare: limit - points };
  }

  // Whether a tank breaks no rule of slots, heroes or restrictions, among these tanks.
  fits(tank, tanks) {
    const { barred, lostHeroes, mostOfAType, mostHeroes } = this.roster;
    const type = this.entry("tanks", tank.type);
    const cards = this.cardsOf(tank);
    const kept = tanks.filter((other) => !other.sold);
    const heroesOf = (some) => some.flatMap((other) => this.cardsOf(other)).filter((card) => card.hero);
    const isRepeated = (hero) => heroesOf(kept).filter((card) => card.id === hero.id).length > 1;
    if (type.foreign || cards.some((card) => card.foreign || type.refuses.includes(card.id) || lostHeroes.includes(card.id))) return false;
    if (cards.filter((card) => card.crew).length > type.crewSlots || isCrowded(cards) || heroesOf([tank]).some(isRepeated)) return false;
    if (tank.home) return true;
    const marching = kept.filter((other) => !other.home);
    if ([tank.type, ...tank.cards].some((id) => barred.includes(id))) return false;
    if (marching.filter((other) => other.type === tank.type).length > (mostOfAType ?? Infinity)) return false;
    return !heroesOf([tank]).length || heroesOf(marching).length <= (mostHeroes ?? Infinity);
  }

  // Whether the draft could have this tank, in place of an old one or as well as the others.
  allows(tank, old) {
    const tanks = [...this.draft.tanks.filter((other) => other !== old), tank];
    return this.fits(tank, tanks) && this.totals(tanks).spare >= Math.min(0, this.totals().spare);
  }

  title() {
    return `${forms.titles.refit}: ${this.player}`;
  }

  status() {
    const { budget, limit, points, spare } = this.totals();
    const verdict = spare < 0 ? element("span.warning", {}, `${say.over} ${-spare}`) : `${say.spare} ${spare}`;
    const total = element("b", {}, `${points} / ${limit} ${say.points}`);
    return [total, element("br", {}), element("small", {}, verdict, ` · ${say.budget} ${budget}`)];
  }

  fields() {
    const fresh = (type) => ({ type: type.id, cards: [], home: false, repair: 0, name: "" });
    const types = () => this.offer.tanks.filter((type) => this.allows(fresh(type)));
    const buying = this.picker("tank", say.addTank, types, (type) => this.draft.tanks.push(fresh(type)));
    const nations = this.roster.nations.length > 1 && this.nationField();
    return [nations, this.draft.tanks.map((tank) => this.tankPanel(tank)), element("div.panel", {}, buying)];
  }

  nationField() {
    const option = (id) => element("option", { value: id, selected: id === this.draft.nation }, forms.nations[id].name);
    const onchange = ({ target }) => this.edit(() => Object.assign(this.draft, this.blank(), { nation: target.value }));
    return element("label", {}, say.nation, element("select", { onchange }, this.roster.nations.map(option)));
  }

  picker(subject, words, entries, take) {
    const isOpen = this.picking === subject;
    const toggle = this.button(words, () => (this.picking = isOpen ? null : subject), "", { "aria-expanded": isOpen });
    if (!isOpen) return toggle;
    const choose = (entry) => () => {
      take(entry);
      this.picking = null;
    };
    const offered = entries();
    const ofSlot = (slotName) => {
      const same = offered.filter((entry) => entry.slotName === slotName);
      const offers = same.map((entry) => this.button(described(entry, ""), choose(entry), ".offer.row"));
      const summary = element("summary", {}, slotName, element("small", {}, same.length));
      return slotName ? element("details", {}, summary, offers) : offers;
    };
    const slots = [...new Set(offered.map((entry) => entry.slotName))];
    return [toggle, offered.length ? slots.map(ofSlot) : element("p.muted", {}, say.nothingFits)];
  }

  tankPanel(tank) {
    const type = this.entry("tanks", tank.type);
    const past = this.past(tank);
    const isNew = tank.own === undefined;
    const name = element("h3", {}, isNew ? type.name : past.name, " ", element("small", {}, isNew ? say.bought : type.name));
    if (tank.sold) {
      const cost = past.forfeit > 0 && element("small", {}, `${say.forfeit} ${past.forfeit}`);
      return element("div.panel.gone", {}, element("div.row", {}, name, this.button(say.keep, () => (tank.sold = false))), cost);
    }
    const part = () => (isNew ? this.draft.tanks.splice(this.draft.tanks.indexOf(tank), 1) : (tank.sold = true));
    const record = [past.damage && `${say.damage} ${past.damage - tank.repair}`, past.experience && `${say.experience} ${past.experience}`];
    const canRepair = past.damage > 0 && forms.repairPrice !== null;
    const cards = () => this.offer.cards.filter((card) => this.allows({ ...tank, cards: [...tank.cards, card.id] }, tank));
    return element(
      "div.panel",
      {},
      element("div.row", {}, name, element("b", {}, this.pointsOf(tank))),
      element("p.muted.tight", {}, [type.text, ...record].filter(Boolean).join(" · ")),
      !this.fits(tank, this.draft.tanks) && element("p.warning.tight", {}, say.doubtful),
      isNew && this.callSign(tank),
      this.cardsOf(tank).map((card, place) => this.heldCard(tank, card, place)),
      canRepair && this.stepper(say.repair, tank, "repair", past.damage, `${say.eachCosts}: ${forms.repairPrice}`),
      this.roster.mayStay && this.tick(say.home, tank, "home"),
      this.picker(tank, say.addCard, cards, (card) => tank.cards.push(card.id)),
      this.button(isNew ? say.remove : say.giveUp, part, ".quiet"),
    );
  }

  heldCard(tank, card, place) {
    const remove = this.button("✕", () => tank.cards.splice(place, 1), ".quiet.square", { "aria-label": `${say.remove}: ${card.name}` });
    return element("div.row.held", {}, described(card), remove);
  }

  callSign(tank) {
    const oninput = ({ target }) => {
      tank.name = target.value;
      this.save();
      this.drawMessage();
    };
    return element("input", { type: "text", value: tank.name, maxLength: forms.longestName, placeholder: say.callSign, "aria-label": say.callSign, oninput });
  }

  obstacle() {
    const { budget, spare } = this.totals();
    if (!this.draft.tanks.some((tank) => !tank.sold && !tank.home)) return say.noTanks;
    if (budget < 0 || spare < 0) return say.overBudget;
    const said = (tanks) => JSON.stringify(tanks.map((tank) => this.line(tank)));
    return said(this.draft.tanks) === said(this.blank().tanks) && !this.roster.namesNation ? say.unchanged : "";
  }

  heading() {
    return [this.player, this.roster.namesNation && this.offer.name];
  }

  lines() {
    const { points, limit } = this.totals();
    return [...this.draft.tanks.map((tank) => this.line(tank)), [`${points}/${limit} ${say.points}`]];
  }

  line(tank) {
    const { phrases } = forms;
    const isNew = tank.own === undefined;
    const name = isNew ? tank.name.replace(/[•·=+\s]+/g, " ").trim() : this.past(tank).name;
    if (tank.sold) return [name, phrases.sold];
    const gear = [this.entry("tanks", tank.type), ...this.cardsOf(tank)].map((entry) => entry.name).join(" + ");
    return [name ? `${name} = ${gear}` : gear, isNew && phrases.new, counted("repair", tank.repair), tank.home && phrases.home];
  }
}

// A slot holds as many cards as its size, and one more for each effect that makes room for a copy or for a different card.
function isCrowded(cards) {
  const extras = cards.flatMap((card) => card.extraSlots);
  return cards.some(({ slot, ownSlot }) => {
    const room = (kind) => extras.filter(([where, what]) => where === slot && what === kind).length;
    const filling = cards.filter((card) => card.slot === slot && card.ownSlot === ownSlot);
    const size = Math.max(...filling.map((card) => card.slotSize));
    const different = new Set(filling.map((card) => card.id)).size;
    return different > size + room("different") || filling.length - different > room("same");
  });
}

function described(entry, slotName = entry.slotName) {
  const text = [slotName, entry.text].filter(Boolean).join(" · ");
  return [element("span", {}, element("b", {}, entry.name), element("small", {}, text)), element("b", {}, entry.points)];
}
