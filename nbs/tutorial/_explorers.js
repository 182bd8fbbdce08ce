// Selects and draws. Every number and outline comes ready made from _explorers.py.

/** Call `draw` with the position of each slider under `root`, now and whenever one moves. */
function follow(root, draw) {
  const sliders = [...root.querySelectorAll("input")];
  const update = () => {
    for (const slider of sliders) {
      const text = slider.dataset.texts.split("|")[slider.value];
      slider.previousElementSibling.textContent = text;
      slider.setAttribute("aria-valuetext", text);
    }
    draw(...sliders.map((slider) => slider.valueAsNumber));
  };
  root.addEventListener("input", update);
  update();
}

/** One entry of a packed array. An axis of length 1 serves every position. */
function pick({ shape, decimals, values }, ...position) {
  const offset = shape.reduce((total, size, axis) => total * size + (size > 1 ? position[axis] : 0), 0);
  return values[offset] / 10 ** decimals;
}

function disagreement(root, answers) {
  const observation = root.querySelector("input");
  const panels = [...root.querySelectorAll(".rule")];
  const steps = Array.from({ length: Number(observation.max) + 1 }, (_, i) => i);
  const [margin, stride, floor] = [10, 4, 112]; // in the units of the panels' viewBox
  const across = (i) => margin + stride * i;

  follow(root, (x, variance, prior) => {
    const at = (table, i, k) => pick(table, prior, variance, i, k);
    const heights = Object.values(answers).flatMap(({ height }) => steps.flatMap((i) => [0, 1, 2].map((k) => at(height, i, k))));
    const tallest = Math.max(...heights);

    const verdicts = panels.map((panel) => {
      const tables = answers[panel.dataset.rule];
      const up = (i, k) => floor - ((floor - 6) * at(tables.height, i, k)) / tallest;
      const assigned = at(tables.assigned, x, 0);

      panel.querySelector(".band").innerHTML = steps
        .map((i) => `<rect class="class${at(tables.assigned, i, 0)}" x="${across(i - 0.5)}" y="${floor + 3}" width="${stride}" height="7"/>`)
        .join("");
      for (const end of ["x1", "x2"]) panel.querySelector(".cursor").setAttribute(end, across(x));

      panel.querySelectorAll("tbody tr").forEach((row, k) => {
        const [curve, dot] = ["polyline", "circle"].map((tag) => panel.querySelector(`${tag}.class${k}`));
        curve.setAttribute("points", steps.map((i) => `${across(i)},${up(i, k)}`).join(" "));
        dot.setAttribute("cx", across(x));
        dot.setAttribute("cy", up(x, k));
        row.classList.toggle("assigned", k === assigned);
        for (const cell of row.querySelectorAll("td")) {
          const table = tables[cell.dataset.show];
          cell.textContent = at(table, x, k).toFixed(table.decimals);
        }
      });
      return `${panel.dataset.rule} assigns class ${assigned + 1}.`;
    });
    root.querySelector(".status").textContent = verdicts.join(" ");
  });

  for (const svg of root.querySelectorAll("svg")) {
    svg.onpointerdown = svg.onpointermove = (event) => {
      if (event.buttons !== 1) return;
      const point = new DOMPoint(event.clientX, event.clientY).matrixTransform(svg.getScreenCTM().inverse());
      observation.value = (point.x - margin) / stride;
      observation.dispatchEvent(new Event("input", { bubbles: true }));
    };
  }
}

function bending(root, { frames }) {
  follow(root, (step) => {
    root.querySelectorAll("path").forEach((path, i) => path.setAttribute("d", frames[step].paths[i]));
    root.querySelector(".status").textContent = `This rule misclassifies ${frames[step].error} of new points.`;
  });
}
