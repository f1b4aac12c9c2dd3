/** ISO 4217's funds, metals and codes for no currency, which `Intl` leaves out. */
const notInIntl = 'BOV CHE CHW CLF COU MXV USN UYI UYW VED XAD XAG XAU XBA XBB XBC XBD XPD XPT XTS XUA XXX';

const codes = new Set([...Intl.supportedValuesOf('currency'), ...notInIntl.split(' ')]);

export const isCurrency = (code: string): boolean => codes.has(code);

export const currencyFault = 'must be an ISO 4217 code in capitals, such as CNY';
