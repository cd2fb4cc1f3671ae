// Talking to the server.

export function address(path, query = {}) {
  const parameters = new URLSearchParams();
  for (const [key, value] of Object.entries(query)) {
    for (const each of [value].flat()) if (each !== "" && each != null) parameters.append(key, each);
  }
  return parameters.size ? `${path}?${parameters}` : path;
}

async function send(method, path, body, signal) {
  const json = body && !(body instanceof FormData);
  const headers = json ? { "Content-Type": "application/json" } : {};
  const reply = await fetch(`/api/${path}`, { method, signal, headers, body: json ? JSON.stringify(body) : body })
    .catch((error) => {
      throw error.name === "AbortError" ? error : new Error("webmine is not answering. Is it still running?");
    });
  if (!reply.ok) throw new Error((await reply.json().catch(() => ({}))).error ?? reply.statusText);
  const notices = reply.headers.get("Webmine-Notices");
  if (notices) document.dispatchEvent(new CustomEvent("notices", { detail: decodeURIComponent(notices) }));
  return reply;
}

export const call = async (method, path, body, signal) => (await send(method, path, body, signal)).json();

export const get = (path, query, signal) => call("GET", address(path, query), null, signal);

export function files(fields) {
  const data = new FormData();
  for (const [name, chosen] of Object.entries(fields)) for (const file of chosen) data.append(name, file);
  return data;
}

export async function* lines(path, body, signal) {
  const reader = (await send("POST", path, body, signal)).body.pipeThrough(new TextDecoderStream()).getReader();
  for (let rest = "", piece; !(piece = await reader.read()).done; ) {
    const whole = (rest + piece.value).split("\n");
    rest = whole.pop();
    yield* whole.map((line) => JSON.parse(line));
  }
}

export async function download(method, path, body) {
  const reply = await send(method, path, body);
  const name = decodeURIComponent(reply.headers.get("Content-Disposition").split("''")[1]);
  const href = URL.createObjectURL(await reply.blob());
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return reply;
}

// What the server offers; filled in before any page is drawn.
export const about = {};

export const languageOptions = () => about.languages.map((each) => [each.tag, each.name]);

export const languageOf = (tag) => about.languages.find((each) => each.tag === tag) ?? { name: tag };
