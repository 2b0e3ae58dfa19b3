// The result of one table.
const MOST_KILLS = 99;

class ResultForm extends Form {
  constructor(table) {
    const { basis, seats } = forms.tables[table];
    super("result", seats.map((seat) => seat.player), basis);
    this.seats = seats;
  }

  blank() {
    const fates = (seat) => seat.tanks.map(() => ({ lost: false, damage: 0, kills: 0 }));
    return { outcome: null, seats: this.seats.map((seat) => ({ score: 0, command_points: 0, tanks: fates(seat) })) };
  }

  get players() {
    return this.seats.map((seat) => forms.players[seat.player]);
  }

  title() {
    return this.players.join(` ${say.against} `);
  }

  status() {
    return element("b", {}, forms.titles.result);
  }

  fields() {
    const outcome = (name, place) => {
      const winner = this.players[this.seats.findIndex((seat) => seat.victory === name)];
      const words = [name, winner && element("small", {}, ` (${winner})`)];
      return this.button(words, () => (this.draft.outcome = place), ".wide", { "aria-pressed": this.draft.outcome === place });
    };
    const marked = this.marked();
    const fill = () => marked.forEach(([fate, marks]) => Object.assign(fate, marks));
    const fromMarks = marked.length > 0 && this.button(say.fromMarks, fill, ".quiet.wide");
    const seats = this.seats.map((seat, place) => this.seatFields(seat, this.draft.seats[place]));
    const caution = this.seats.some((seat) => seat.tanks.length) && element("p.muted", {}, say.otherTanks);
    return [forms.outcomes.map(outcome), fromMarks, seats, caution];
  }

  // Each tank's fate, with what its card's hull boxes say, if they were tapped on this phone.
  marked() {
    return this.seats.flatMap((seat, place) => {
      const roster = all("[data-player]").find((holder) => holder.dataset.player === seat.player);
      return seat.tanks.flatMap((tank, number) => {
        const card = all(".tank", roster).find((holder) => holder.dataset.tank === tank.id);
        const boxes = card ? all(".box", card) : [];
        const taken = sum(boxes.map((box) => box.checked - box.defaultChecked));
        const marks = { lost: boxes.every((box) => box.checked), damage: Math.min(taken, tank.mostDamage) };
        return taken > 0 ? [[this.draft.seats[place].tanks[number], marks]] : [];
      });
    });
  }

  seatFields(seat, said) {
    const figures = forms.seatFigures.map((figure) => this.stepper(say[figure], said, figure, Infinity));
    const tanks = seat.tanks.map((tank, place) => this.tankFields(tank, said.tanks[place]));
    const parts = [figures.length > 0 && element("div.panel", {}, figures), ...tanks].filter(Boolean);
    return parts.length > 0 && [element("h2", {}, forms.players[seat.player]), parts];
  }

  tankFields(tank, fate) {
    const name = element("h3.tight", {}, tank.name, " ", element("small", {}, tank.type));
    const damage = forms.damagePersists && !fate.lost && this.stepper(say.newDamage, fate, "damage", tank.mostDamage);
    return element("div.panel", {}, name, this.tick(say.lost, fate, "lost"), damage, this.stepper(say.kills, fate, "kills", MOST_KILLS));
  }

  obstacle() {
    return this.draft.outcome === null ? say.chooseOutcome : "";
  }

  heading() {
    return [this.players.join(" + ")];
  }

  lines() {
    const lines = [[forms.outcomes[this.draft.outcome]]];
    const add = (names, marks) => marks.some(Boolean) && lines.push([...names, ...marks]);
    this.draft.seats.forEach((said, place) => {
      const player = this.players[place];
      add([player], forms.seatFigures.map((figure) => counted(figure, said[figure])));
      said.tanks.forEach(({ lost, damage, kills }, number) => {
        const harm = lost ? forms.phrases.lost : forms.damagePersists && counted("damage", damage);
        add([player, this.seats[place].tanks[number].name], [harm, counted("kills", kills)]);
      });
    });
    return lines;
  }
}
