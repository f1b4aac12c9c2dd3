const picture = (ground: string, shapes: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><path d="M0 0h400v300H0z" fill="${ground}"/>
  <ellipse cx="200" cy="262" rx="120" ry="10" opacity=".08"/>${shapes}</svg>`;

const orange = (x: number, y: number, fill: string): string =>
  `<g transform="translate(${x} ${y})"><circle r="58" fill="${fill}"/>
  <path d="M-40-16a44 44 0 0 1 22-24" fill="none" stroke="#ffd08a" stroke-width="6" stroke-linecap="round"/></g>`;

export const pictures = {
  'shirt.svg': picture(
    '#e4edf5',
    `<path d="M165 48q35 14 70 0l42 16 44 56-38 26-20-22v122q-63 10-126 0V124l-20 22-38-26 44-56z" fill="#27496d"/>
    <path d="M165 48q35 14 70 0c-6 40-64 40-70 0z" fill="#18304a"/>
    <path d="m205 115-24 32h15l-3 23 27-35h-17z" fill="#ffc857"/>`,
  ),
  'oranges.svg': picture(
    '#fff3dc',
    `${orange(200, 122, '#f57c14')}${orange(142, 202, '#ff9124')}${orange(258, 202, '#ff9d2e')}
    <path d="M200 68c4-32 38-40 62-32-8 28-36 40-62 32zm0 0c-10-20-28-24-44-20 6 18 26 26 44 20z" fill="#3f8f4a"/>`,
  ),
};
