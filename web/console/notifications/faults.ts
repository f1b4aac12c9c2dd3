import type { Delivery } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { type Phrases, translate } from '../words/phrases.js';

/** The server words a fault in English, and often in the words of its system. */
const faults: Phrases = [
  [/^Not sent yet/, 'Not sent yet, as others of its type failed', '同类事件投递失败，本条暂未发送'],
  [
    /^The receiver answered (3\d\d)/,
    'The receiver answered $1, and redirects are not followed',
    '接收方返回 $1，Onrush 不跟随重定向',
  ],
  [
    /^The receiver answered (410)/,
    'The receiver answered $1, which pauses the subscription',
    '接收方返回 $1，订阅会因此暂停',
  ],
  [/^The receiver answered (\d+)/, 'The receiver answered $1', '接收方返回 $1'],
  [/^No answer in (\d+) s/, 'No answer in $1 s', '$1 秒内没有响应'],
  [/ECONNREFUSED/, 'The receiver refused the connection', '接收方拒绝连接'],
  [/ENOTFOUND|EAI_AGAIN/, 'The receiver’s host name was not found', '无法解析接收方的域名'],
  [/ETIMEDOUT|E(HOST|NET)UNREACH/, 'The receiver cannot be reached', '无法连接到接收方'],
  [/ECONNRESET|EPIPE|socket hang up/, 'The receiver broke the connection', '接收方中断了连接'],
  [/certificate|\bSSL|\bTLS/i, 'No secure connection could be made', '无法建立安全连接，请检查证书'],
  [/link-local address/, 'The receiver’s address is not allowed', '不允许向该地址投递'],
  [/has no ONRUSH_AMQP_URL/, 'The delivering process has no ONRUSH_AMQP_URL', '负责投递的进程未配置 ONRUSH_AMQP_URL'],
  [/^A queue turned/, 'A queue turned the message down', '队列拒收了该消息'],
  [/^No queue takes/, 'No queue is bound for this event', '没有队列绑定该事件'],
  [/ACCESS.REFUSED/, 'RabbitMQ refused access', 'RabbitMQ 拒绝访问'],
  [/PRECONDITION.FAILED/, 'The exchange exists with another type', '交换机已存在，但类型不同'],
  [/is not working/, 'RabbitMQ is not working', 'RabbitMQ 不可用'],
];

export const faultOf = ({ error }: Pick<Delivery, 'error'>): string =>
  t(...(translate(faults, error) ?? [error, '投递失败，原因见详情']));
