// Stands between the browser and the judge on loopback, and fails as a network does.
const { once } = require("node:events");
const net = require("node:net");
const { startNginx } = require("./nginx.cjs");

class Relay {
  /** While it is set, bytes go nowhere and no connection closes. */
  isHung = false;
  /** While it is set, a POST reaches the judge and its reply is lost. A pattern picks the requests. */
  losesReplies = false;
  /** While it is set, a request that matches it is held for ever. */
  holds = null;
  bytesFromJudge = 0;

  static async start(t, judge) {
    const relay = new Relay();
    const sockets = new Set();
    const server = net.createServer((browser) => {
      const upstream = net.connect(new URL(judge.url).port, "127.0.0.1");
      let isDead = false;
      let isDoomed = false;
      browser.on("data", (bytes) => {
        isDead ||= relay.isHung || Boolean(relay.holds?.test(bytes));
        isDoomed ||= relay.losesReplies && (relay.losesReplies === true ? /^POST/ : relay.losesReplies).test(bytes);
        if (!isDead) upstream.write(bytes);
      });
      upstream.on("data", (bytes) => {
        isDead ||= relay.isHung;
        relay.bytesFromJudge += bytes.length;
        if (isDoomed) browser.destroy();
        else if (!isDead) browser.write(bytes);
      });
      for (const [socket, other] of [
        [browser, upstream],
        [upstream, browser],
      ]) {
        sockets.add(socket);
        socket.on("error", () => {}).on("close", () => (isDead && socket === upstream) || other.destroy());
      }
    });
    await once(server.listen(0, "127.0.0.1"), "listening");
    t.after(() => {
      server.close();
      sockets.forEach((socket) => socket.destroy());
    });
    relay.url = `http://127.0.0.1:${server.address().port}`;
    return relay;
  }
}

/** Starts a relay whose `url` leads to the pages. With BEHIND_NGINX set, the way is through nginx with TLS too. */
async function startNetwork(t, judge) {
  const relay = await Relay.start(t, judge);
  if (process.env.BEHIND_NGINX)
    relay.url = `${await startNginx(t, { folder: judge.folder, url: relay.url, write: judge.write })}/judge`;
  return relay;
}

module.exports = { Relay, startNetwork };
