import { anyOf, exactly, type Meaning } from './choose-column.js';

const person = '(buyer|user|member|customer|account)';
const personInChinese = '(买家|用户|会员|客户|顾客)';
const idWord = String.raw`((?<!pa|val|vo)ids?|\b(no|nr|number|code|key|card))$|[编卡工学账帐员户]号|编码|标识`;

const otherId = anyOf(
  String.raw`\b(order|product|item|sku|shop|store|group|level|tier|segment|tag|campaign|coupon|address|row|line)\b`,
  String.raw`\b(referr\w+|inviter|parent|manager|phone|mobile|zip|postal|country|area|tax|vat)\b|^no$`,
  '订单|商品|店铺|门店|分组|等级|标签|活动|优惠券|推荐|邀请|上级|邮政|地区',
);

const anyId = { rivals: anyOf(idWord), except: otherId };

export const idMeaning: Meaning = [
  { names: exactly('buyerids?|买家id') },
  {
    names: exactly(`${person}(ids?|no|number)`, `${personInChinese}(id|编号|编码|号|[账帐]号|标识)`, 'uid'),
    rivals: anyOf(`(${person}|${personInChinese}|client|shopper).*(id|number|编号)$`),
    except: otherId,
  },
  { names: exactly('ids?|openid|unionid|[账帐]号', `${person}s?`, personInChinese), ...anyId },
  {
    names: exactly('username|email(address)?|(phone|mobile)(number)?', '用户名|(电子)?邮箱|手机(号码?)?|会员卡号|编号'),
    ...anyId,
  },
];

/** From this rank on, a name could also be somebody's id. */
export const firstVagueRank = 2;

/** Matches the words of a heading that is not known, but could be nobody's id. */
export const headingWords = anyOf(
  String.raw`\b(\w?u?ids?|no|nr|number|code|key|card|(nick|user)?names?|login|handle|e ?mails?|address|tel|telephone|qq)$`,
  String.raw`^(client|subscriber|contact|employee|recipient|participant|value)s?$|^(column|列) ?\d*$|nummer$`,
  '([号码]|姓名|名字|昵称|名称|户名|电话|邮箱|邮件|微信)$|^(员工|[学人成]员)$',
);

export const titleWords =
  /^(#\s|sep=)|名单|列表|清单|白名单|人群|导出|用户|会员|客户|买家|号码|\b(list|export(ed)?|report|audience|generated|ids|(buyer|user|member|customer)s)\b/i;
