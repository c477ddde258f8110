// page.js: draws the profile's page from the JSON that html.c embeds.
// Text reaches the page only as text nodes, never as markup.
"use strict";

const report = JSON.parse(document.getElementById("data").textContent);
const WARP = 32, SECTOR_BYTES = 32, BANK_BYTES = 4;

// ---- Elements and numbers ----

function fill(element, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) element.setAttribute(name, value);
  for (const child of children.flat(2)) if (child) element.append(child);
  return element;
}

const html = (tag, attributes, ...children) =>
  fill(document.createElement(tag), attributes, children);
const svg = (tag, attributes, ...children) =>
  fill(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);
const box = (kind, x, y, width, height) => svg("rect", { class: kind, x, y, width, height });
const label = (x, y, text, anchor = "middle") => svg("text", { x, y, "text-anchor": anchor }, text);

const count = (number) => number.toLocaleString("en-US");
const percent = (fraction) => `${Math.round(100 * fraction)}%`;
const ratio = (part, whole) => (whole ? part / whole : 0);
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);
const lineKey = (file, line) => `${baseName(file)}:${line}`;
const shape = (size) => size.filter((_, i) => i === 0 || size.slice(i).some((n) => n > 1)).join("×");
const distinct = (values) => [...new Set(values)].sort((a, b) => a - b);

// ---- A kernel's totals ----

const TRAFFIC = [
  ["global loads", "global_load", "sectors"],
  ["global stores", "global_store", "sectors"],
  ["shared loads", "shared_load", "wavefronts"],
  ["shared stores", "shared_store", "wavefronts"],
  ["constant reads", "constant_load", "passes"],
  ["atomics", "atomic", "operations"],
  ["texture reads", "texture", "fetches"],
];

function trafficOf(counters) {
  return TRAFFIC.filter(([, key]) => counters[`${key}_requests`]).map(([name, key, unit]) => {
    const cost = counters[`${key}_${unit}`], ideal = counters[`${key}_ideal_${unit}`] ?? cost;
    return { name, unit, cost, ideal, requests: counters[`${key}_requests`] };
  });
}

function fact(name, value, note, isBad) {
  return html("div", { class: "fact" }, name, html("b", { class: isBad ? "bad" : "" }, value),
    html("span", { class: "faint" }, note));
}

function drawFacts(kernel) {
  const lanes = kernel.active_lanes_per_instruction;
  return html("div", { class: "facts" },
    fact("occupancy", percent(kernel.occupancy), `limited by ${kernel.limiter}`, kernel.occupancy < 0.5),
    trafficOf(kernel).map(({ name, unit, cost, ideal }) =>
      fact(name, `${ratio(cost, ideal).toFixed(1)}× ideal`, `${count(cost)} ${unit}`, cost > 1.5 * ideal)),
    fact("active lanes", `${lanes.toFixed(1)} of 32`,
      `${count(kernel.divergent_branches)} divergent branches`, lanes < 24),
    fact("flops per byte", kernel.flops_per_byte.toFixed(2), `${count(kernel.flops)} flops`));
}

// ---- One request: a wire from each lane to the sector or bank that it touches ----

const PICTURE_WIDTH = 576, LANE_TOP = 14, LANE_HEIGHT = 10, TARGET_TOP = 62;

function drawLanes(request, targetOf) {
  const step = PICTURE_WIDTH / WARP, wire = request.cost > request.ideal ? "wire wasteful" : "wire";
  return request.offsets.flatMap((offset, lane) => {
    const x1 = (lane + 0.5) * step, y1 = LANE_TOP + LANE_HEIGHT;
    return [
      lane % 4 === 0 && label(x1, LANE_TOP - 4, `${lane}`),
      box(offset === null ? "idle" : "lane", lane * step + 1, LANE_TOP, step - 2, LANE_HEIGHT),
      offset !== null && svg("line", { class: wire, x1, y1, x2: targetOf(offset), y2: TARGET_TOP }),
    ];
  });
}

function picture(height, caption, ...parts) {
  const attributes = { viewBox: `0 0 ${PICTURE_WIDTH} ${height}`, role: "img", "aria-label": caption };
  return html("figure", {}, svg("svg", attributes, ...parts), html("figcaption", {}, caption));
}

function drawSectors(request) {
  const offsets = distinct(request.offsets.filter((offset) => offset !== null));
  const sectors = distinct(offsets.map((offset) => Math.floor(offset / SECTOR_BYTES)));
  const step = PICTURE_WIDTH / sectors.length, byte = (step - 3) / SECTOR_BYTES, height = 22;
  const leftOf = (offset) =>
    sectors.indexOf(Math.floor(offset / SECTOR_BYTES)) * step + 1.5 + (offset % SECTOR_BYTES) * byte;
  const used = percent(ratio(offsets.length * request.width, sectors.length * SECTOR_BYTES));
  return picture(TARGET_TOP + height + 4,
    `Lanes to 32-byte sectors: ${sectors.length} touched, ${used} of their bytes used (green).`,
    drawLanes(request, (offset) => leftOf(offset) + (request.width * byte) / 2),
    sectors.map((_, i) => box("unused", i * step + 1.5, TARGET_TOP, step - 3, height)),
    offsets.map((offset) => box("used", leftOf(offset), TARGET_TOP, request.width * byte, height)));
}

function wordsByBank(request) {
  const banks = Array.from({ length: report.banks }, () => new Set());
  for (const offset of request.offsets.filter((offset) => offset !== null)) {
    for (let byte = offset; byte < offset + request.width; byte += BANK_BYTES) {
      const word = Math.floor(byte / BANK_BYTES);
      banks[word % report.banks].add(word);
    }
  }
  return banks.map((words) => words.size);
}

function drawBanks(request) {
  const depths = wordsByBank(request), deepest = Math.max(...depths);
  const step = PICTURE_WIDTH / report.banks, cell = Math.min(12, 48 / deepest);
  const bottom = TARGET_TOP + Math.max(deepest * cell, 12);
  const drawBank = (depth, bank) => [
    box("unused", bank * step + 1, TARGET_TOP, step - 2, bottom - TARGET_TOP),
    Array.from({ length: depth }, (_, row) =>
      box(row < request.ideal ? "used" : "conflict", bank * step + 1, TARGET_TOP + row * cell,
        step - 2, cell * 0.85)),
    bank % 4 === 0 && label((bank + 0.5) * step, bottom + 11, `${bank}`),
  ].flat();
  return picture(bottom + 14,
    `Lanes to banks: up to ${deepest} different word${deepest > 1 ? "s" : ""} in one bank.`,
    drawLanes(request, (offset) => ((Math.floor(offset / BANK_BYTES) % report.banks) + 0.5) * step),
    depths.map(drawBank));
}

function drawRequest(request) {
  return request && (request.kind.startsWith("shared") ? drawBanks : drawSectors)(request);
}

// ---- The costliest lines ----

function drawHotspots(kernel) {
  const MOST = 4, LEAST_SHARE = 0.1;
  const share = (line) => ratio(line.cost_share, kernel.cost_share);
  const lines = [...kernel.lines].sort((a, b) => b.cost_share - a.cost_share)
    .filter((line, i) => i === 0 || share(line) >= LEAST_SHARE || line.advice[0].is_waste);
  const quote = (line) =>
    kernel.source.find(([file, number]) => file === line.file && number === line.line)?.[2].trim();
  const drawCard = (line, advice) => html("div", { class: "card" },
    html("b", {}, lineKey(line.file, line.line)),
    html("span", { class: "faint" }, ` ${percent(share(line))} of the kernel's cost`),
    html("code", {}, quote(line)),
    html("p", { class: advice.is_waste ? "bad" : "" }, advice.cause),
    html("p", {}, advice.remedy),
    drawRequest(advice.request));
  return html("div", { class: "cards" },
    lines.slice(0, MOST).map((line) => line.advice.map((advice) => drawCard(line, advice))));
}

// ---- Source beside IR, linked by line ----

function describeLine(line) {
  const traffic = trafficOf(line).map(({ name, unit, cost, ideal, requests }) =>
    `${count(requests)} ${name}: ${count(cost)} ${unit}, ideally ${count(ideal)}`);
  const lanes = line.active_lanes_per_instruction.toFixed(1);
  return [`Line ${line.line}: ${count(line.instructions)} instructions with ${lanes} lanes`, ...traffic,
    line.divergent_branches && `${count(line.divergent_branches)} divergent branches`,
  ].filter(Boolean).join(" · ");
}

function drawSource(kernel, counted) {
  const hottest = kernel.lines.reduce((most, line) => Math.max(most, line.cost_share), 0);
  return kernel.source.flatMap(([file, number, text], i) => {
    const key = lineKey(file, number), line = counted.get(key), before = kernel.source[i - 1];
    const row = html("div", line ? { class: "row linked", "data-line": key } : { class: "row" },
      html("span", { class: "number" }, `${number}`),
      html("span", { class: "share" }, line && percent(ratio(line.cost_share, kernel.cost_share))),
      text);
    row.style.setProperty("--share", line ? 0.6 * ratio(line.cost_share, hottest) : 0);
    const follows = before?.[0] === file && before[1] === number - 1;
    return [!follows && html("div", { class: "file" }, before?.[0] === file ? "…" : file), row];
  });
}

// Listings put a comment "  ; FILE:LINE: source" over the instructions of each line.
function drawIr(kernel) {
  let key = null;
  return (kernel.ir ?? "The IR is not available.").trim().split("\n").map((text) => {
    const comment = text.match(/^ {2}; (.*?:\d+):/);
    if (comment || !text.startsWith("  ")) key = comment?.[1];
    const attributes = { class: `${key ? "linked" : ""} ${comment ? "comment" : ""}` };
    return html("div", key ? { ...attributes, "data-line": key } : attributes, text);
  });
}

function drawCode(kernel) {
  const counted = new Map(kernel.lines.map((line) => [lineKey(line.file, line.line), line]));
  const panes = [html("div", { class: "pane source" }, drawSource(kernel, counted)),
    html("div", { class: "pane ir" }, drawIr(kernel))];
  const detail = html("p", { class: "detail faint" });
  const code = html("div", {}, html("div", { class: "code" }, panes), detail);
  code.pick = (key, clickedPane) => {
    for (const pane of panes) {
      for (const row of pane.children) row.classList.toggle("picked", row.dataset.line === key);
      const first = pane.querySelector(".picked");
      if (first && pane !== clickedPane) pane.scrollTop = first.offsetTop - pane.clientHeight / 4;
    }
    detail.textContent = counted.has(key) ? describeLine(counted.get(key)) : "";
  };
  code.addEventListener("click", ({ target }) => {
    const row = target.closest(".linked");
    if (row) code.pick(row.dataset.line, row.parentElement);
  });
  return code;
}

// ---- Occupancy ----

function drawCurve(title, points, now, occupancy) {
  const left = 34, right = 300, top = 8, bottom = 108, end = points.at(-1)[0];
  const x = (value) => left + ((right - left) * Math.min(value, end)) / end;
  const y = (fraction) => bottom - (bottom - top) * fraction;
  const path = points.map(([at, fraction]) => `${x(at)},${y(fraction)}`).join(" ");
  return html("figure", {},
    svg("svg", { viewBox: "0 0 308 124", role: "img", "aria-label": `Occupancy by ${title}` },
      [0, 0.5, 1].map((level) => [
        svg("line", { class: "grid", x1: left, x2: right, y1: y(level), y2: y(level) }),
        label(left - 5, y(level) + 3, percent(level), "end")]),
      label(left, bottom + 13, "0"), label(right, bottom + 13, count(end), "end"),
      svg("polyline", { class: "curve", points: path }),
      svg("circle", { class: "now", cx: x(now), cy: y(occupancy), r: 4 })),
    html("figcaption", {}, `${title}: now ${count(now)}`));
}

function drawCurves({ curves, block, registers, shared_bytes, occupancy }) {
  return html("div", { class: "curves" },
    drawCurve("threads per block", curves.block, block[0] * block[1] * block[2], occupancy),
    drawCurve("registers per thread (an estimate)", curves.registers, registers, occupancy),
    drawCurve("shared bytes per block", curves.shared, shared_bytes, occupancy));
}

// ---- The page ----

const costliest = (items) => items.reduce((a, b) => (b.cost_share > a.cost_share ? b : a), items[0]);

function showKernel(main, buttons, index) {
  const kernel = report.kernels[index], code = drawCode(kernel), hottest = costliest(kernel.lines);
  buttons.forEach((button, i) => button.setAttribute("aria-pressed", i === index));
  main.replaceChildren(
    html("p", { class: "faint" },
      `${count(kernel.launches)} launch${kernel.launches > 1 ? "es" : ""}, `,
      `grid ${shape(kernel.grid)}, block ${shape(kernel.block)}`,
      kernel.approximate && ". It ran on the scalar engine, so its warps are inferred."),
    drawFacts(kernel),
    html("h2", {}, "The lines that cost most"), drawHotspots(kernel),
    html("h2", {}, "Source by cost, and its IR: click a line in either"), code,
    html("h2", {}, "Occupancy"), drawCurves(kernel));
  if (hottest) code.pick(lineKey(hottest.file, hottest.line));
}

// The address's fragment names the kernel, so that a view can be linked to.
function drawPage() {
  const main = html("main", {}, "No kernel was launched.");
  const buttons = report.kernels.map((kernel) => html("button", {}, kernel.name,
    html("span", { class: "faint" }, ` ${percent(kernel.cost_share)}`)));
  buttons.forEach((button, i) => button.addEventListener("click", () => {
    history.replaceState(null, "", `#${report.kernels[i].symbol}`);
    showKernel(main, buttons, i);
  }));
  document.body.append(
    html("h1", {}, "jitcu profile", html("small", {}, `as on ${report.gpu}, ${report.card}`)),
    html("nav", {}, buttons), main);
  const named = report.kernels.find(({ name, symbol }) => [name, symbol].includes(location.hash.slice(1)));
  const first = named ?? costliest(report.kernels);
  if (first) showKernel(main, buttons, report.kernels.indexOf(first));
}

drawPage();
