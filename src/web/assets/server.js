// Calls to the judge, and what to tell the user when one fails.

import { urlOf } from "./paths.js";
import { hasMessage, language, say, translated } from "./words.js";

export const USUAL_TIMEOUT_MS = 20_000;
/** For a download, and for applying a large rejudge. */
export const LONG_TIMEOUT_MS = 300_000;

const FAULTS_OF_FIELDS = ["INVALID_FIELD", "PAST_LIMIT"];
/** The judge's own message names the thing that these errors are about. */
const ERRORS_WITH_DETAILS = ["NOT_FOUND", "ALREADY_EXISTS", "ROLE_NOT_ALLOWED", "INTERNAL"];

/** A call that the judge has refused. */
export class Refusal extends Error {
  /**
   * @param {number} status @param {string} reason The error's code. @param {string} message In English.
   * @param {string} field The path of the request's field that is at fault, if any, with which the message starts.
   */
  constructor(status, reason, message, field = "") {
    super(message);
    this.status = status;
    this.reason = reason;
    this.field = field;
  }
}

/** A call that a proxy in front of the judge has refused, which says nothing about the token. */
export class ProxyRefusal extends Error {
  /** @param {number} status */
  constructor(status) {
    super(`HTTP ${status}`);
    this.status = status;
  }
}

/**
 * @param {string} path @param {string | null} token
 * @param {{body?: object, signal?: AbortSignal}} options A call with a body is a POST.
 * @returns {Promise<Response>}
 */
export async function call(path, token, { body, signal = AbortSignal.timeout(USUAL_TIMEOUT_MS) } = {}) {
  const headers = new Headers({ "content-type": "application/json", "sudoku-judge-script": "1" });
  // Use a header of our own, because the browser may need `authorization` for a proxy's password.
  if (token) headers.set("sudoku-judge-token", encodeURIComponent(token));
  // Without `no-store`, a browser may delay a request until another tab's request for the same URL has ended.
  const response = await fetch(urlOf(path), {
    method: body ? "POST" : "GET",
    headers,
    body: JSON.stringify(body),
    signal,
    cache: "no-store",
  });
  if (response.ok) return response;
  const status = response.headers.get("sudoku-judge-refusal");
  if (status) throw await refusalIn(response, Number(status));
  // With a status from 500 up, the proxy could not reach the judge or gave up waiting, so the outcome is unknown.
  throw response.status < 500 ? new ProxyRefusal(response.status) : new Error(`HTTP ${response.status}`);
}

/**
 * Reads a refusal, which is JSON from the API and text from the pages' own routes.
 * @param {Response} response @param {number} status @returns {Promise<Refusal>}
 */
async function refusalIn(response, status) {
  const reason = response.headers.get("sudoku-judge-reason");
  if (reason) return new Refusal(status, reason, await response.text());
  /** @type {{message: string, details: {type: string, debug: {reason?: string, fieldViolations?: {field: string}[]}}[]}} */
  const { message, details } = await response.json();
  /** @param {string} name @returns {(typeof details)[0]["debug"] | undefined} */
  const detail = (name) => details.find(({ type }) => type === `google.rpc.${name}`)?.debug;
  return new Refusal(
    status,
    detail("ErrorInfo")?.reason ?? "",
    message,
    detail("BadRequest")?.fieldViolations?.[0].field,
  );
}

/**
 * Returns the message to show for a failed call, which is never a browser's own error text or a proxy's page.
 * @param {unknown} error @returns {string}
 */
export function describe(error) {
  if (error instanceof Refusal) return describeRefusal(error);
  if (!(error instanceof ProxyRefusal)) return say("error.unreachable");
  const kind = { 401: "password", 407: "password", 413: "tooLarge", 429: "busy" }[error.status] ?? "other";
  return say(`proxy.${kind}`, { status: error.status });
}

/**
 * A fault in a request starts with its field's path, such as `participants[0].id`, of which people are told only the end.
 * @param {Refusal} refusal @returns {string}
 */
function describeRefusal({ reason, message }) {
  const words = say(hasMessage(`error.${reason}`) ? `error.${reason}` : "error.INTERNAL");
  const [, path, fault] = (FAULTS_OF_FIELDS.includes(reason) && /^(\S+): (.+)$/s.exec(message)) || [];
  if (!path) return language === "en" && ERRORS_WITH_DETAILS.includes(reason) ? `${words} (${message})` : words;
  const name = path.replace(/\[\d+\]/g, "").replace(/.*\./, "");
  const field = hasMessage(`field.${name}`) ? say(`field.${name}`) : name.replaceAll("_", " ");
  return `${field}: ${language === "en" ? fault : (translated(fault) ?? words)}`;
}

/** @param {Blob} blob @returns {Promise<string>} */
export function dataUrl(blob) {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(String(reader.result));
    reader.onerror = () => reject(reader.error);
    reader.readAsDataURL(blob);
  });
}

/** @param {Blob} bytes @returns {Promise<string>} */
export const base64 = async (bytes) => (await dataUrl(bytes.slice(0, bytes.size, "text/plain"))).split(",")[1] ?? "";

/** How long a download's URL stays valid: long enough for the browser to start saving the file. */
const LIFE_OF_SAVED_FILE_MS = 300_000;

/** @param {string} name @param {Blob} content @returns {void} */
export function saveAs(name, content) {
  const href = URL.createObjectURL(content);
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LIFE_OF_SAVED_FILE_MS);
}
