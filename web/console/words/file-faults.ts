import type { FieldError, FileFault } from '../../../src/client/browser.js';
import { t } from '../../shared/language.js';
import { explainField } from './field-faults.js';

/** The server's own message is the English one. */
const inChinese: Record<FileFault, string> = {
  empty_file: '文件里没有数据。',
  old_excel: '这是旧版 .xls 文件，请另存为 .xlsx 或 CSV。',
  encrypted_workbook: '工作簿已加密，请去掉密码后另存。',
  several_sheets: '工作簿中有多个工作表，无法确定读取哪一个。请删除或隐藏其余工作表。',
  hidden_sheets: '只有隐藏的工作表里有数据，请取消隐藏。',
  hidden_rows: '工作表中有隐藏的行，请选择是否导入。',
  damaged_workbook: '工作簿已损坏，请重新保存。',
  not_a_table: '这不是 CSV 或 .xlsx 表格。',
  bad_encoding: '有字符无法识别，请选择文字编码，或另存为“CSV UTF-8”或 .xlsx。',
  bad_quotes: '引号没有成对。',
  line_too_long: '这一行过长。',
  too_many_rows: '行数超过上限。',
  missing_column: '缺少必需的列，请检查表头。',
  ambiguous_column: '无法确定该读哪一列，请检查表头。',
  unclear_heading: '无法确定第一行是表头还是编号。',
  extra_cells: '这一行的单元格比表头多。',
  missing_value: '不能为空，也不能是 NULL 等表示空值的文字。',
  bad_text: '文字过长、含有 NUL 等控制字符，SKU 末尾多了“.0”，或编号已打码、带引号、一格里有多个编号。',
  rounded_id: '编号已被表格软件四舍五入，请把该列设为“文本”后重新填写。',
  date_cell: '内容已被表格软件变成日期，请把该列设为“文本”后重新填写。',
  error_cell: '公式出错或尚未计算，请用表格软件重新计算后保存。',
  duplicate_sku: '该 SKU 与前面的行重复。',
  bad_amount: '不是有效的金额。',
  ambiguous_number: '无法判断是小数点还是千位分隔符，请去掉千位分隔符和“万”等单位，写出完整数字。',
  too_many_decimals: '小数位数超出了该币种的精度。',
  wrong_currency: '币种与活动不符。',
  unclear_offer: '该促销价可能已过期，或高于常规价格。请清空它，或指定价格列。',
  bad_count: '须为整数。',
  out_of_range: '超出了允许的范围。',
  stock_in_use: '库存不能少于已锁定和已售出的数量。',
  whole_price_off: '售价过低，会被活动优惠全部抵扣。',
};

export const explainFileFault = (error: FieldError): string =>
  error.fault ? t(error.message, inChinese[error.fault]) : t(...explainField(error));
