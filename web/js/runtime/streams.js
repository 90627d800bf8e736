/**
 * All of a stream, or a little more than `limit` bytes of it if it is longer.
 * @param {ReadableStream<Uint8Array> | null} stream @param {number} limit
 */
export function readUpTo(stream, limit) {
  let size = 0;
  const tap = new TransformStream({
    transform(chunk, output) {
      output.enqueue(chunk);
      size += chunk.length;
      if (size > limit) output.terminate();
    },
  });
  return new Response(stream?.pipeThrough(tap)).arrayBuffer();
}
