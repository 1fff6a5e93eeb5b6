// A browser allows six connections to a host, across all its tabs. With six streams open,
// no page could ask for anything else, so the tabs on show agree on which of them may have one.
import { randomKey } from "./request.js";

const STREAMS = 4;

/**
 * Joins the queue of tabs that want a stream. A tab that dies keeps its place, at worst.
 * @param {(mayStream: boolean) => void} onTurn Called now, and at each change.
 * @param {AbortSignal} leave
 */
export function queueForStream(onTurn, leave) {
  onTurn(true);
  if (!window.BroadcastChannel) return;
  const tabs = new BroadcastChannel("gamenight-streams");
  const place = `${Date.now()} ${randomKey()}`;
  const ahead = new Set();
  tabs.onmessage = ({ data }) => {
    const couldStream = ahead.size < STREAMS;
    if (data.news === "joined") tabs.postMessage({ place, news: "here" });
    if (data.news === "left") ahead.delete(data.place);
    else if (data.place < place) ahead.add(data.place);
    const mayStream = ahead.size < STREAMS;
    if (mayStream !== couldStream) onTurn(mayStream);
  };
  tabs.postMessage({ place, news: "joined" });
  leave.addEventListener("abort", () => {
    tabs.postMessage({ place, news: "left" });
    tabs.close();
  });
}
