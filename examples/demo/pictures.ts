const picture = (ground: string, shapes: string): string =>
  `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 400 300"><path d="M0 0h400v300H0z" fill="${ground}"/>
  <ellipse cx="200" cy="262" rx="120" ry="10" opacity=".08"/>${shapes}</svg>`;

const orange = (x: number, y: number, fill: string): string =>
  `<g transform="translate(${x} ${y})"><circle r="58" fill="${fill}"/>
  <path d="M-40-16a44 44 0 0 1 22-24" fill="none" stroke="#ffd08a" stroke-width="6" stroke-linecap="round"/></g>`;

/** Each takes its colour from the group around it. */
const shapes = {
  shirt: `<path d="M165 48q35 14 70 0l42 16 44 56-38 26-20-22v122q-63 10-126 0V124l-20 22-38-26 44-56z"/>
    <path d="M165 48q35 14 70 0c-6 40-64 40-70 0z" fill="#000" opacity=".3"/>
    <path d="m205 115-24 32h15l-3 23 27-35h-17z" fill="#ffc857"/>`,
  mug: `<path fill-rule="evenodd" d="M120 90h140v24c74-8 74 108 0 100q0 42-40 42h-60q-40 0-40-42zm140 46v56c44 4 44-60 0-56z"/>
    <ellipse cx="190" cy="90" rx="70" ry="12" fill="#3b2417"/>`,
  bag: `<path d="M158 116c0-92 84-92 84 0h-12c0-76-60-76-60 0z"/><path d="M126 110h148l14 146H112z"/>
    <circle cx="200" cy="186" r="26" fill="#fff" opacity=".7"/>`,
  lamp: `<path d="M194 150h12v90h40v16h-92v-16h40z" fill="#4a4038"/><circle cx="200" cy="152" r="20" fill="#ffc857"/>
    <path d="M160 48h80l40 104H120z"/>`,
  bottle: `<path d="M180 74h40q26 14 26 44v122q0 16-16 16h-60q-16 0-16-16V118q0-30 26-44z"/>
    <rect x="178" y="42" width="44" height="30" rx="6" fill="#4a4038"/><path d="M154 150h92v44h-92z" fill="#fff" opacity=".6"/>`,
  headphones: `<path d="M112 190C96 20 304 20 288 190h-16C286 44 114 44 128 190z" fill="#4a4038"/>
    <rect x="102" y="160" width="54" height="92" rx="24"/><rect x="244" y="160" width="54" height="92" rx="24"/>`,
};

const colours = {
  navy: ['#e4edf5', '#27496d'],
  red: ['#fdeae6', '#d4452f'],
  green: ['#e6f3e8', '#3f8f4a'],
  yellow: ['#fff5d9', '#e0a012'],
  violet: ['#efe9f8', '#7454b3'],
  pink: ['#fde9f1', '#df6b9a'],
} as const;

export type Shape = keyof typeof shapes;
export type Colour = keyof typeof colours;

const products = Object.entries(shapes).flatMap(([name, shape]) =>
  Object.entries(colours).map(([colour, [ground, fill]]) => [
    `${name}-${colour}.svg`,
    picture(ground, `<g fill="${fill}">${shape}</g>`),
  ]),
);

export const pictures: Record<string, string> = {
  ...Object.fromEntries(products),
  'oranges.svg': picture(
    '#fff3dc',
    `${orange(200, 122, '#f57c14')}${orange(142, 202, '#ff9124')}${orange(258, 202, '#ff9d2e')}
    <path d="M200 68c4-32 38-40 62-32-8 28-36 40-62 32zm0 0c-10-20-28-24-44-20 6 18 26 26 44 20z" fill="#3f8f4a"/>`,
  ),
};
