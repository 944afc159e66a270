const byId = (id) => document.getElementById(id);
const { games, course } = JSON.parse(byId("data").textContent);
let game = games[0];
// How many moves have been made on the board.
let step = 0;

function signed(value, result, isExact) {
  return result ?? (value < 0 ? "" : "+") + value.toFixed(isExact ? 0 : 2);
}

const hasBetter = (judged) => judged && judged.best !== judged.move;

function describe(judged) {
  if (step === 0) return "The start. Step with the arrow keys, or tap the board.";
  const move = game.moves[step - 1];
  let text = `${step}. ${game.sides[game.movers[step - 1]]} ${move === "pass" ? "passes" : `plays ${move}`}`;
  if (judged?.given) {
    text += ", which was given";
  } else if (judged) {
    text += ` (${signed(judged.value, judged.result, judged.exact)}${judged.exact ? ", exact" : ""})`;
    if (judged.mark) text += `, a ${judged.mark}`;
  }
  if (hasBetter(judged)) {
    text += `. Better is ${judged.best} (${signed(judged.best_value, judged.best_result, judged.exact)})`;
    if (judged.loss > 0) text += `, by ${judged.loss.toFixed(judged.exact ? 0 : 2)}`;
    if (judged.line.length > 1) text += `, and then ${judged.line.slice(1, 9).join(" ")}`;
  }
  const grounds = game.adjudication ? ` (${game.adjudication.replace(/^\w+: /, "")})` : "";
  return step === game.moves.length ? `${text}. Result: ${game.result}${grounds}.` : `${text}.`;
}

function drawBoard(judged) {
  const svg = byId("board"), [position, score] = game.frames[step], move = game.moves[step - 1];
  svg.replaceChildren();
  svg.setAttribute("aria-label", position);
  const circle = (boards[game.game] ?? plainBoard)(svg, position, game.frames[Math.max(0, step - 1)][0]);
  if (circle && move && move !== "pass") add(svg, "circle", { class: `played ${judged?.mark ?? ""}`, ...circle(move) });
  if (circle && hasBetter(judged)) {
    const place = circle(judged.best);
    add(svg, "circle", { class: "better", ...place });
    if (game.game === "Othello") add(svg, "text", { class: "hint", x: place.cx, y: place.cy }, "best");
  }
  byId("players").replaceChildren();
  game.players.forEach((name, side) => {
    const player = add(byId("players"), "span");
    add(player, "b", { class: `side${side}`, title: game.sides[side] }, score[side]);
    const label = add(player, "span");
    add(label, "bdi", {}, name === "?" ? game.sides[side] : name);
    if (game.game !== "Othello" && name !== "?") add(label, "small", {}, game.sides[side]);
  });
}

function show(wanted) {
  step = Math.max(0, Math.min(game.moves.length, wanted));
  const judged = game.review?.[step - 1];
  drawBoard(judged);
  if (game.review) drawGraph(byId("graph"), game, step);
  if (byId("plots")) drawThinking(byId("plots"), game, step);
  byId("status").textContent = describe(judged);
  byId("status").className = judged?.mark ?? "";
  byId("comment").textContent = game.comments.find(([after]) => after === step)?.[1] ?? "";
  [...byId("moves").children].forEach((button, index) => button.setAttribute("aria-current", index + 1 === step));
}

function choose(index) {
  game = games[index];
  byId("moves").replaceChildren();
  game.moves.forEach((move, ply) => {
    const mark = game.review?.[ply].mark;
    const button = add(byId("moves"), "button", { "data-step": ply + 1, class: mark ?? "" });
    add(button, "small", {}, ply + 1);
    button.append(move + ({ mistake: "?", blunder: "??" }[mark] ?? ""));
  });
  show(0);
}

// On a phone the lists are below the board, which must come back into sight.
function jump(wanted) {
  show(wanted);
  byId("board").parentElement.scrollIntoView({ block: "nearest" });
}

function listen() {
  const marked = (game.review ?? []).filter((move) => move.mark).map((move) => move.number);
  const steps = {
    first: () => 0,
    previous: () => step - 1,
    next: () => step + 1,
    last: () => Infinity,
    mistake: () => marked.find((number) => number > step) ?? marked[0] ?? step,
  };
  const keys = { Home: "first", ArrowLeft: "previous", ArrowRight: "next", End: "last", m: "mistake", M: "mistake" };
  byId("mistake").hidden = marked.length === 0;
  Object.entries(steps).forEach(([id, where]) => byId(id).addEventListener("click", () => show(where())));
  document.addEventListener("keydown", (event) => {
    if (!keys[event.key] || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    show(steps[keys[event.key]]());
  });
  document.addEventListener("click", (event) => {
    const button = event.target.closest("[data-step]");
    if (button) jump(Number(button.dataset.step));
  });
  byId("board").addEventListener("click", (event) => {
    const { left, width } = byId("board").getBoundingClientRect();
    show(step + (event.clientX < left + width / 3 ? -1 : 1));
  });
  byId("graph")?.addEventListener("click", (event) => jump(stepUnder(byId("graph"), game, event.clientX)));
  byId("plots")?.addEventListener("click", (event) => show(stepInPlots(byId("plots"), game, event.clientX)));
  byId("games")?.addEventListener("change", (event) => choose(event.target.selectedIndex));
  window.addEventListener("resize", () => show(step));
}

if (course) {
  drawCourse(byId("course"), course);
  window.addEventListener("resize", () => drawCourse(byId("course"), course));
}
if (game) {
  listen();
  choose(byId("games")?.selectedIndex ?? 0);
}
