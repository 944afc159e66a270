const GRAPH_INSET = 6;

// The value after each move, for the first player, whose dark share grows as it gains.
function drawGraph(svg, game, step) {
  const { width, height } = svg.getBoundingClientRect(), review = game.review;
  const forFirst = (index, value, result) => {
    const sign = game.movers[index] === 0 ? 1 : -1;
    return sign * (result ? (result === "win" ? Infinity : -Infinity) : value);
  };
  const values = [
    forFirst(0, review[0].best_value, review[0].best_result),
    ...review.map((move, index) => forFirst(index, move.value, move.result)),
  ];
  const reach = 4 * Math.ceil(Math.max(game.top / 8, ...values.filter(Number.isFinite).map(Math.abs)) / 4);
  const x = (index) => GRAPH_INSET + ((width - 2 * GRAPH_INSET) * index) / review.length;
  const y = (value) => height / 2 - (height / 2 - 18) * Math.max(-1, Math.min(1, value / reach));

  svg.replaceChildren();
  add(svg, "rect", { class: "second", width, height });
  const curve = values.map((value, index) => `${x(index)},${y(value)}`).join(" ");
  const outline = `0,${height} 0,${y(values[0])} ${curve} ${width},${y(values.at(-1))} ${width},${height}`;
  add(svg, "polygon", { class: "first", points: outline });
  add(svg, "line", { class: "axis", x2: width, y1: y(0), y2: y(0) });
  add(svg, "text", { x: GRAPH_INSET, y: 13 }, `${game.sides[0]} +${reach}`);
  add(svg, "text", { class: "low", x: GRAPH_INSET, y: height - 5 }, `${game.sides[1]} +${reach}`);
  add(svg, "line", { class: "cursor", x1: x(step), x2: x(step), y2: height });
  review.forEach((move, index) => {
    if (move.mark) add(svg, "circle", { class: move.mark, cx: x(index + 1), cy: y(values[index + 1]), r: 4 });
  });
}

function stepUnder(svg, game, clientX) {
  const { left, width } = svg.getBoundingClientRect();
  return Math.round(((clientX - left - GRAPH_INSET) / (width - 2 * GRAPH_INSET)) * game.moves.length);
}
