// Users' text reaches the page only as textContent.
function add(parent, name, attributes = {}, text = "") {
  const element = document.createElementNS(parent.namespaceURI, name);
  Object.entries(attributes).forEach(([key, value]) => element.setAttribute(key, value));
  element.textContent = text;
  return parent.appendChild(element);
}

const COLUMNS = "abcdefghij";

// Each draws a position, lights what differs from the one before, and gives a move's circle.
const boards = {
  Othello(svg, position, before) {
    const size = Math.sqrt(position.length - 2), edge = 4.5, cell = 80 / size;
    const centre = (index) => edge + cell * (index + 0.5);
    const circle = (row, column) => ({ cx: centre(column), cy: centre(row), r: cell * 0.41 });
    svg.setAttribute("viewBox", "0 0 89 89");
    add(svg, "rect", { class: "felt", width: 89, height: 89, rx: 1.5 });
    for (let row = 0; row < size; row++) {
      add(svg, "text", { class: "label", x: edge / 2, y: centre(row) }, row + 1);
      add(svg, "text", { class: "label", x: centre(row), y: edge / 2 }, COLUMNS[row]);
      for (let column = 0; column < size; column++) {
        const index = row * size + column, side = "XO".indexOf(position[index]);
        const style = position[index] === before[index] ? "square" : "square changed";
        add(svg, "rect", { class: style, x: edge + cell * column, y: edge + cell * row, width: cell, height: cell });
        if (side >= 0) add(svg, "circle", { class: `disc${side}`, ...circle(row, column) });
      }
    }
    return (move) => circle(move.slice(1) - 1, COLUMNS.indexOf(move[0]));
  },

  Oware: (svg, position, before) => pitBoard(svg, position, before, 0),
  Kalah: (svg, position, before) => pitBoard(svg, position, before, 14),
};

// Two rows of pits, and a store at each end if those have a width.
function pitBoard(svg, position, before, storeWidth) {
  const letters = "ABCDEFabcdef", counts = position.split("-"), earlier = before.split("-");
  const width = 89 + 2 * storeWidth, style = (index) => (counts[index] === earlier[index] ? "pit" : "pit changed");
  const circle = (pit) => ({ cx: storeWidth + 9.5 + 14 * (pit < 6 ? pit : 11 - pit), cy: pit < 6 ? 34 : 18, r: 6.2 });
  // A sunflower's spiral packs any number evenly.
  const fill = (index, cx, cy, stretch) => {
    const seeds = Number(counts[index]), spacing = Math.min(1.35, 4.6 / Math.sqrt(seeds));
    for (let seed = 0; seed < seeds; seed++) {
      const reach = seeds > 1 ? spacing * Math.sqrt(seed + 0.5) : 0, angle = 2.4 * seed + index;
      const place = { cx: cx + reach * Math.cos(angle), cy: cy + reach * Math.sin(angle) * stretch };
      add(svg, "circle", { class: "seed", r: spacing * 0.72, ...place });
    }
  };
  svg.setAttribute("viewBox", `0 0 ${width} 52`);
  add(svg, "rect", { class: "wood", width, height: 52, rx: 5 });
  [...letters].forEach((letter, pit) => {
    const { cx, cy } = circle(pit), outward = pit < 6 ? 1 : -1;
    add(svg, "circle", { class: style(pit), ...circle(pit) });
    add(svg, "text", { class: "count", x: cx, y: cy + 9.6 * outward }, counts[pit]);
    add(svg, "text", { class: "label", x: cx, y: cy + 14.4 * outward }, letter);
    fill(pit, cx, cy, 1);
  });
  for (const [store, cx, outward] of storeWidth ? [[12, width - 9.5, 1], [13, 9.5, -1]] : []) {
    add(svg, "rect", { class: style(store), x: cx - 6.2, y: 11.8, width: 12.4, height: 28.4, rx: 6.2 });
    add(svg, "text", { class: "count", x: cx, y: 26 + 17.6 * outward }, counts[store]);
    fill(store, cx, 26, 2.2);
  }
  return (move) => circle(letters.indexOf(move));
}

// A game without a picture of its own shows its position as text.
function plainBoard(svg, position) {
  svg.setAttribute("viewBox", "0 0 89 10");
  add(svg, "text", { x: 44.5, y: 5, "font-size": 3, fill: "currentColor" }, position);
}
