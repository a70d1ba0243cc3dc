// Reaches the firmware that `oracle play` is running.

const RETRY_MS = 1000;

function reachFirmware(show) {
  let socket;
  let lost = false;
  const connect = () => {
    socket = new WebSocket(`ws://${location.host}/wires`);
    // A table that has been started again may have other words, which this page cannot show.
    if (lost) socket.onopen = () => location.reload();
    else socket.onmessage = (message) => show(JSON.parse(message.data));
    socket.onclose = () => {
      if (!lost) show({ stopped: true, mains: false, picture: "", captions: [], lamps: [], tone: 0 });
      lost = true;
      setTimeout(connect, RETRY_MS);
    };
  };
  connect();
  return (message) => socket.readyState === WebSocket.OPEN && socket.send(JSON.stringify(message));
}
