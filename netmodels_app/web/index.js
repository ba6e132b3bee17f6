// The one entry point: Python mounts a part by its name (dashboard/components.py).
import { markEmbedded } from "./embed.js";
import { readMessage } from "./message.js";
import { drawScreen, placeSlot } from "./screen.js";
import { drawWith, receive } from "./state.js";
import { student } from "./student.js";
import { followStreamlit } from "./theme.js";

followStreamlit();
markEmbedded(location.search);
drawWith(drawScreen);

/**
 * @param {{ data: Uint8Array, parentElement: HTMLElement, setTriggerValue: Function }} component
 */
export function mount({ data: bytes, parentElement, setTriggerValue }) {
  const [[part, data], figures] = readMessage(new TextDecoder().decode(bytes));
  if (part === "reply") receive(data, figures);
  else if (part === "slot") placeSlot(data.name, parentElement);
  else student(data, { send: setTriggerValue });
}
