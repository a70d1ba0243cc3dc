// A DS3231's registers on the I2C bus. It keeps the time that it is given, but does not tick.
const ADDRESS = 0x68;
const STATUS = 0x0f;
const OSCILLATOR_STOPPED = 0x80;

export function unsetDs3231() {
  const registers = new Uint8Array(0x13);
  registers[STATUS] = OSCILLATOR_STOPPED;
  return registers;
}

export function attachDs3231(bus, registers) {
  let pointer = 0;
  let addressed = false;
  bus.onConnect = (address) => {
    addressed = false;
    bus.completeConnect(address === ADDRESS);
  };
  bus.onWriteByte = (value) => {
    if (addressed) registers[pointer++] = value;
    else pointer = value;
    addressed = true;
    bus.completeWrite(true);
  };
  bus.onReadByte = () => bus.completeRead(registers[pointer++ % registers.length]);
}
