// Asks the server. A new question on a channel abandons the last, which stops its search.

const channels = new Map();

export function abandon(...names) {
  for (const name of names) channels.get(name)?.abort();
}

export async function ask(name, question, channel = name) {
  abandon(channel);
  const controller = new AbortController();
  channels.set(channel, controller);
  const response = await fetch(`api/${name}`, { method: "POST", body: JSON.stringify(question), signal: controller.signal })
    .catch((error) => {
      throw error.name === "AbortError" ? error : new Error("The server has stopped. Start `pegsol play` again.");
    });
  const answer = await response.json();
  controller.signal.throwIfAborted();
  if (!response.ok) throw new Error(answer.error);
  return answer;
}
