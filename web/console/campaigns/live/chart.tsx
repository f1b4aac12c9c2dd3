import 'uplot/dist/uPlot.min.css';
import type { JSX } from 'preact';
import { useEffect, useRef } from 'preact/hooks';
import uPlot from 'uplot';
import { count } from '../../../shared/figures.js';
import { locale, t } from '../../../shared/language.js';
import { dateAndTime } from '../../time-zones.js';
import type { Span } from './curves.js';

interface Props {
  lines: { label: string; colour: string }[];
  data: uPlot.AlignedData;
  onSelect(span: Span): void;
}

const height = 210;

const themed = (variable: string) => (): string => getComputedStyle(document.body).getPropertyValue(variable);

function timeLabels(_: uPlot, ticks: number[], _axis: number, _space: number, step: number): string[] {
  const [start, end] = step < 60 ? [11, 19] : step < 21_600 ? [11, 16] : [5, 16];
  return ticks.map((seconds) => dateAndTime(seconds * 1000).slice(start, end));
}

export function Chart({ lines, data, onSelect }: Props): JSX.Element {
  const box = useRef<HTMLDivElement>(null);
  const plot = useRef<uPlot>();

  useEffect(() => {
    const element = box.current as HTMLElement;
    const axis = { stroke: themed('--faint'), grid: { stroke: themed('--line'), width: 1 }, ticks: { show: false } };
    const select = (chart: uPlot): void => {
      const { left, width } = chart.select;
      if (width > 8)
        onSelect({ from: Math.floor(chart.posToVal(left, 'x')), to: Math.ceil(chart.posToVal(left + width, 'x')) });
      chart.setSelect({ left: 0, top: 0, width: 0, height: 0 }, false);
    };
    const chart = new uPlot(
      {
        width: element.clientWidth,
        height,
        padding: [8, 28, 0, 0],
        cursor: { y: false, drag: { setScale: false } },
        hooks: { setSelect: [select] },
        scales: { y: { range: (_, _least, most) => [0, Math.max(most * 1.08, 5)] } },
        axes: [
          { ...axis, space: 110, size: 30, values: timeLabels },
          { ...axis, size: 56, values: (_, ticks) => ticks.map(count) },
        ],
        series: [
          { label: t('Time', '时间'), value: (_, seconds) => (seconds === null ? '–' : dateAndTime(seconds * 1000)) },
          ...lines.map(({ label, colour }) => ({
            label,
            stroke: colour,
            fill: `${colour}1f`,
            width: 2,
            points: { show: false },
            value: (_: uPlot, rate: number | null) => (rate === null ? '–' : count(rate)),
          })),
        ],
      },
      data,
      element,
    );
    plot.current = chart;
    const watcher = new ResizeObserver(() => chart.setSize({ width: element.clientWidth, height }));
    watcher.observe(element);
    return () => {
      watcher.disconnect();
      chart.destroy();
    };
  }, [JSON.stringify(lines), locale()]);

  useEffect(() => plot.current?.setData(data), [data]);

  return <div ref={box} class="chart" role="img" aria-label={t('Claims a second over time', '每秒请求数曲线')} />;
}
