import { type Html, html } from "./html.ts";
import { type PassRow, totalTime } from "./profile.ts";
import { formatCount, formatGrowth, formatTime } from "./table.ts";

/** A bar for each pass, with the size of what it gives. `longest` lets two charts share a scale. */
export function timingView(
  rows: readonly PassRow[],
  longest = Math.max(0, ...rows.map(({ milliseconds }) => milliseconds)),
): Html {
  const lines = rows.map(({ name, milliseconds, changed, growth, nodes, bytes }) => {
    const width = longest > 0 ? ((100 * milliseconds) / longest).toFixed(1) : 0;
    return html`<tr class="${changed === 0 && "idle"}"><th scope="row">${name}</th><td class="bar"><div style="width:${width}%"></div></td><td>${formatTime(milliseconds)}</td><td class="extra">${formatGrowth(growth)}</td><td>${formatCount(nodes)}</td><td class="extra">${formatCount(bytes)}</td></tr>`;
  });
  return html`<div class="scroll"><table class="timing"><thead><tr><th>pass</th><th></th><th>ms</th><th class="extra">growth</th><th>nodes</th><th class="extra">bytes</th></tr></thead><tbody>${lines}</tbody><tfoot><tr><th scope="row">total</th><td></td><td>${formatTime(totalTime(rows))}</td></tr></tfoot></table></div><p class="note">A pale bar is a pass that changed nothing. One that is repeated has its total time, and the size after its last run.</p>`;
}
