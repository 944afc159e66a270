// Generated from web/board/connection.js by `npm run types`.
/**
 * @typedef {object} Transport
 * @property {(line: string) => void} send
 * @property {() => void} close
 * @property {Promise<void>} closed Resolves when the engine ends, and rejects if it is lost.
 */
/** @typedef {(options: { onLine: (line: string) => void }) => Promise<Transport>} OpenTransport */
/** The engine rejected a command, with a reply that starts with `?`. */
export class CommandError extends Error {}
/** The connection to the engine was lost or closed. */
export class DisconnectedError extends Error {}
/**
 * @typedef {object} PendingCommand
 * @property {(text: string) => void} resolve
 * @property {(error: Error) => void} reject
 * @property {(text: string) => void} [onInfo]
 */
/** The connection to one engine. It cannot be reopened. */
export class Connection {
  /**
   * @param {OpenTransport} openTransport
   * @param {(reason: string) => void} [onDisconnect] Is called if the connection ends by any means but `close`.
   */
  open(openTransport: OpenTransport, onDisconnect?: (reason: string) => void): Promise<void>;
  /** @type {(command: string, onInfo?: (text: string) => void) => Promise<string>} */
  send: (command: string, onInfo?: (text: string) => void) => Promise<string>;
  close(): void;
  #private;
}
export type Transport = {
  send: (line: string) => void;
  close: () => void;
  /**
   * Resolves when the engine ends, and rejects if it is lost.
   */
  closed: Promise<void>;
};
export type OpenTransport = (options: { onLine: (line: string) => void }) => Promise<Transport>;
export type PendingCommand = {
  resolve: (text: string) => void;
  reject: (error: Error) => void;
  onInfo?: ((text: string) => void) | undefined;
};
