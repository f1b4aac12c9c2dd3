/** Every page lies one folder below the server's root, wherever a gateway has put that. */
export const serverUrl: string = new URL('..', location.href).href;
