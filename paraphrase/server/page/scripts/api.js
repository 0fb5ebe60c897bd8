// Requests to the server. Its messages come in the page's language.

import { el } from "./dom.js";
import { _, language } from "./language.js";

// The server's settings, once the page has reached it.
export const server = { limits: null };

// XMLHttpRequest, because fetch cannot tell how much of an upload has gone.
export function api(method, path, body, { headers = {}, onProgress, signal, as = "json" } = {}) {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    const isJson = body !== undefined && !(body instanceof FormData);
    request.open(method, `/v1${path}`);
    request.responseType = "blob";
    const all = { "Accept-Language": language, ...(isJson && { "Content-Type": "application/json" }), ...headers };
    for (const [name, value] of Object.entries(all)) request.setRequestHeader(name, value);
    if (onProgress) request.upload.onprogress = (event) => onProgress(event.loaded, event.total);
    signal?.throwIfAborted();
    const abort = () => request.abort();
    signal?.addEventListener("abort", abort);
    request.onloadend = () => signal?.removeEventListener("abort", abort);
    request.onabort = () => reject(new DOMException("", "AbortError"));
    request.onerror = () => reject(new Error(body instanceof FormData ? _("The files could not be sent. If you have changed or moved one since you chose it, choose it again. Otherwise check that the server is running.") : _("The server does not answer. Check that it is still running, and try again.")));
    request.onload = () => answer(request, as).then((content) => (signal?.aborted ? request.onabort() : resolve(content)), reject);
    request.send(isJson ? JSON.stringify(body) : body);
  });
}

async function answer(request, as) {
  const { status, response } = request;
  if (status < 300 && as === "request") return request;
  const isJson = response?.type === "application/json";
  const content = isJson && response.size ? JSON.parse(await response.text()) : null;
  if (status < 300) return content;
  if (status === 401) dispatchEvent(new Event("signed-out"));
  const { message = _("The request failed with status {status}.", { status }), field } = content?.error ?? {};
  throw Object.assign(new Error(message), { status, field });
}

// Saves the answer as a file, and gives its warnings. A plain link would fail in silence.
export async function download(method, path, body, rename = (name) => name) {
  const request = await api(method, path, body, { as: "request" });
  const header = (name) => decodeURIComponent(request.getResponseHeader(name) ?? "");
  const href = URL.createObjectURL(request.response);
  el("a", { href, download: rename(header("Content-Disposition").split("UTF-8''")[1]) }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
  return JSON.parse(header("X-Warnings") || "[]");
}

export const collections = () => api("GET", "/collections");

// The name of the collection that is called so in any case. A missing one is made.
export async function collectionNamed(typed) {
  const existing = (await collections()).find((one) => one.name.toLowerCase() === typed.toLowerCase());
  return (existing ?? (await api("POST", "/collections", { name: typed }))).name;
}

export const collectionPath = (name) => `/collections/${encodeURIComponent(name)}`;
