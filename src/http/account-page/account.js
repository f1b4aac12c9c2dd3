const texts = {
  otherLanguage: ['中文', 'English'],
  setPassword: ['Set your password', '设置密码'],
  firstOwner: ['Create the owner’s account', '创建所有者账号'],
  name: ['Name', '用户名'],
  password: ['New password', '新密码'],
  hint: ['12 characters or more.', '至少 12 个字符。'],
  again: ['Repeat the password', '再次输入密码'],
  save: ['Save', '保存'],
  done: ['Your password is set, and you are logged in.', '密码已设置，您已登录。'],
  differs: ['The two passwords differ.', '两次输入的密码不一致。'],
  not_found: ['This link has been used or has expired. Ask for a new one.', '此链接已使用或已过期，请重新获取。'],
  already_exists: ['This name is taken. Choose another.', '该用户名已被使用，请换一个。'],
  invalid_request: [
    'A name needs 1 to 64 visible characters, and a password 12 or more.',
    '用户名须为 1 至 64 个可见字符，密码至少 12 个字符。',
  ],
  rate_limited: ['Too many tries. Wait a minute and try again.', '尝试次数过多，请一分钟后再试。'],
  unavailable: ['The server cannot answer just now. Try again.', '服务器暂时无法响应，请重试。'],
};

const languages = ['en', 'zh-CN'];
let language = navigator.language.startsWith('zh') ? 1 : 0;

const byId = (id) => document.getElementById(id);
const form = document.querySelector('form');
const heading = document.querySelector('h1');
const token = location.hash.slice(1);

function render() {
  document.documentElement.lang = languages[language];
  byId('language').lang = languages[1 - language];
  for (const element of document.querySelectorAll('[data-text]')) {
    element.textContent = texts[element.dataset.text]?.[language] ?? '';
  }
  document.title = `${heading.textContent} · Onrush`;
}

function say(element, text) {
  element.dataset.text = text;
  render();
}

/** Gives the answer, or else shows the fault. */
async function post(action, body) {
  say(byId('fault'), '');
  const answer = await fetch(`v1/links/${action}`, {
    method: 'POST',
    headers: { 'content-type': 'application/json', 'x-onrush-csrf': '1' },
    body: JSON.stringify({ token, ...body }),
  })
    .then((response) => response.json())
    .catch(() => ({ code: 'unavailable' }));
  if (!answer.code) return answer;
  say(byId('fault'), answer.code in texts ? answer.code : 'unavailable');
}

byId('language').addEventListener('click', () => {
  language = 1 - language;
  render();
});

// A new link pasted into the same tab differs only in its fragment, which loads nothing.
addEventListener('hashchange', () => location.reload());

form.addEventListener('submit', async (event) => {
  event.preventDefault();
  const password = byId('password').value;
  if (password !== byId('again').value) return say(byId('fault'), 'differs');
  byId('save').disabled = true;
  const session = await post('accept', { name: byId('name').value, password });
  byId('save').disabled = false;
  if (!session) return;
  form.hidden = true;
  history.replaceState(null, '', location.pathname);
  say(byId('done'), 'done');
});

const offer = await post('read');
if (offer) {
  const isFirst = offer.name === null;
  Object.assign(byId('name'), { value: offer.name ?? '', readOnly: !isFirst });
  say(heading, isFirst ? 'firstOwner' : 'setPassword');
  form.hidden = false;
  byId(isFirst ? 'name' : 'password').focus();
}
