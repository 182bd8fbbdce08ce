// Gaussian classes in two variables. A class is { k, prior, mean, covariance }, with the covariance as [xx, xy, yy].

const [WIDE, HIGH] = [6, 4]; // the window reaches this far from the origin
const RING = 2; // the Mahalanobis distance at which ellipses are drawn
const PIXELS = 50; // of the canvas, to a unit

const determinant = ([xx, xy, yy]) => xx * yy - xy * xy;
const weighted = (vectors, weights) => vectors[0].map((_, i) => sum(vectors.map((vector, j) => weights[j] * vector[i])));

/** A class's score, the log prior less half the log determinant and half the squared distance, as a quadratic. */
function quadratic({ prior, mean: [mx, my], covariance }) {
  const [a, b, c] = covariance.map((entry) => entry / determinant(covariance));
  return { mx, my, xx: -c / 2, xy: b, yy: -a / 2, peak: Math.log(prior) - 0.5 * Math.log(determinant(covariance)) };
}

function score(q, x, y) {
  const u = x - q.mx, v = y - q.my;
  return q.peak + q.xx * u * u + q.xy * u * v + q.yy * v * v;
}

/** A function from a point to the labels of the classes that score highest there. */
function classifier(classes) {
  const quadratics = classes.map(quadratic);
  return ([x, y]) => winners(quadratics.map((q) => score(q, x, y))).map((i) => classes[i].k);
}

/** Carry a standard normal point to the class's own distribution, by the Cholesky factor of its covariance. */
function unwhiten({ mean: [mx, my], covariance }, [u, v]) {
  const [xx, xy] = covariance;
  return [mx + Math.sqrt(xx) * u, my + (xy * u + Math.sqrt(determinant(covariance)) * v) / Math.sqrt(xx)];
}

const planePanel = (rule, caption) => `
  <div data-rule="${rule}"><div><b>${rule}</b>: ${caption}</div>
    <div class="stage plane"><canvas width="${2 * WIDE * PIXELS}" height="${2 * HIGH * PIXELS}"></canvas>
      ${drawing(`The ellipse and decision region of each class under ${rule}`, "")}</div>
    <div class="status" role="status"></div></div>`;

class Plane extends Stage {
  constructor(panel) {
    super(panel.querySelector(".stage"), [-WIDE, WIDE], [-HIGH, HIGH]);
    Object.assign(this, { rule: panel.dataset.rule, status: panel.querySelector(".status") });
  }

  /** Draw the regions and ellipses of `classes` over the SVG `extras`, and say `verdict` and any tie beneath. */
  show(classes, verdict, extras = "") {
    const circle = range(73).map((i) => [Math.cos, Math.sin].map((wave) => RING * wave((i * Math.PI) / 36)));
    const ring = (each) => `<polyline class="curve class${each.k}" points="${this.line(circle.map((z) => unwhiten(each, z)))}"/>`;
    const tied = this.paint(classes);
    this.element.querySelector("svg").innerHTML = extras + classes.map(ring).join("");
    this.status.textContent = verdict + (tied.length ? ` Classes ${listed(tied)} tie in the striped region.` : "");
  }

  /** Tint each pixel by its winner and ink the boundaries. Gives the numbers of the classes that tie over an area. */
  paint(classes) {
    const canvas = this.element.querySelector("canvas");
    const { width, height } = canvas;
    const [quadratics, step, tied] = [classes.map(quadratic), 1 / PIXELS, new Set()];
    const tints = classes.map(({ k }) =>
      getComputedStyle(canvas).getPropertyValue(`--class${k}`).match(/\w\w/g).map((hex) => 212 + parseInt(hex, 16) / 6),
    );
    const pixels = new Uint8ClampedArray(4 * width * height);
    for (let row = 0, at = 0; row < height && classes.length; row++) {
      for (let column = 0; column < width; column++) {
        const x = (column + 0.5) * step - WIDE, y = HIGH - (row + 0.5) * step;
        let first = 0, second = 0, best = -Infinity, next = -Infinity;
        for (let i = 0; i < quadratics.length; i++) {
          const value = score(quadratics[i], x, y);
          if (value > best + TIE) (second = first), (next = best), (first = i), (best = value);
          else if (value > next) (second = i), (next = value);
        }
        // The lead, over its change from one pixel to the next, is the distance to the boundary in pixels.
        const lead = best - next;
        const dx = score(quadratics[first], x + step, y) - score(quadratics[second], x + step, y) - lead;
        const dy = score(quadratics[first], x, y + step) - score(quadratics[second], x, y + step) - lead;
        const slope = Math.sqrt(dx * dx + dy * dy);
        let tint = tints[first], light = 1;
        if (lead < TIE && slope < TIE) {
          tied.add(classes[first].k + 1).add(classes[second].k + 1);
          if ((row + column) % 24 < 12) tint = tints[second];
        } else if (lead < 1.5 * slope) light = Math.max(0.3, (0.7 * lead) / slope - 0.05);
        pixels[at++] = light * tint[0];
        pixels[at++] = light * tint[1];
        pixels[at++] = light * tint[2];
        pixels[at++] = 255;
      }
    }
    canvas.getContext("2d").putImageData(new ImageData(pixels, width), 0, 0);
    return [...tied].sort();
  }
}

