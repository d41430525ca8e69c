// Asking the server. Addresses are relative, so that a proxy can put the page under any path.

export const tablePath = (id, rest) => `api/tables/${encodeURIComponent(id)}/${rest}`;

/** GET, or POST if there is a body. A refusal is thrown with the server's reason. */
export async function ask(path, body) {
  const post = { method: "POST", headers: { "content-type": "application/json" } };
  const response = await fetch(path, body && { ...post, body: JSON.stringify(body) }).catch(() => {
    throw new Error("the server cannot be reached");
  });
  const answer = await response.json().catch(() => ({}));
  if (!response.ok) throw new Error(answer.reason ?? `the server answered ${response.status}`);
  return answer;
}
