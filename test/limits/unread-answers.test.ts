import { afterEach, expect, test, vi } from 'vitest';
import { UnreadAnswers } from '../../src/http/door/unread-answers.js';

afterEach(() => vi.restoreAllMocks());

/** With a bound of 100 bytes. Each of `send` is an answer of 20, which stays in the socket. */
function setUp() {
  const now = vi.spyOn(performance, 'now').mockReturnValue(0);
  const unread = new UnreadAnswers(100);
  const dropped = [];
  const sockets = [];
  function send(count) {
    for (let left = count; left > 0; left--) {
      const place = sockets.length;
      const socket = { writableLength: 0, destroy: () => dropped.push(place) };
      unread.note(socket, 20);
      socket.writableLength = 20;
      sockets.push(socket);
    }
  }
  return { now, unread, dropped, sockets, send };
}

test('slow readers are kept and new answers refused, until one has been taken', () => {
  const { unread, dropped, sockets, send } = setUp();
  send(5);
  expect(unread.hasRoom()).toBe(false);
  sockets[3].writableLength = 0;
  expect(unread.hasRoom()).toBe(true);
  expect(dropped).toEqual([]);
});

test('those who have left an answer for long are dropped, and only when room is short', () => {
  const { now, unread, dropped, send } = setUp();
  send(4);
  now.mockReturnValue(10_000);
  expect([unread.hasRoom(), dropped]).toEqual([true, []]);
  send(1);
  expect([unread.hasRoom(), dropped]).toEqual([true, [0, 1]]);
});

test('what cannot be refused drops the oldest at twice the bound', () => {
  const { dropped, send } = setUp();
  send(10);
  expect(dropped).toEqual([]);
  send(1);
  expect(dropped).toEqual([0, 1, 2]);
});
