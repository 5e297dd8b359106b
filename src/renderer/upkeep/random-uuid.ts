// A studio that is shared over plain http is no secure context, and browsers withhold `randomUUID` from those.
crypto.randomUUID ??= () =>
  '10000000-1000-4000-8000-100000000000'.replace(/[018]/g, (digit) => {
    const [random = 0] = crypto.getRandomValues(new Uint8Array(1));
    return (Number(digit) ^ (random & (15 >> (Number(digit) / 4)))).toString(16);
  }) as ReturnType<Crypto['randomUUID']>;
