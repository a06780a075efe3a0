// The page's words in Simplified Chinese.

/** @import { Words } from "./english.js" */

/** @type {Words} */
export const chinese = {
  tag: "zh-Hans",
  labels: {
    otherLanguage: "English",
    language: "切换语言",
    theme: "浅色或深色",
    help: "快捷键与图例",
    rule: "切换判断方法",
    sets: "三个集合",
    scan: "一个列表",
    bits: "位掩码",
    back: "上一步",
    play: "播放",
    pause: "暂停",
    forward: "下一步",
    over: "单步跳过",
    out: "单步跳出",
    nextSolution: "下一个解",
    previousSolution: "上一个解",
    ends: "第一步、最后一步",
    leap: "快退、快进",
    speeds: "减速、加速",
    speed: "速度",
    scrubber: "搜索进度",
    state: "当前记录的状态",
    stack: "调用栈",
    stackNote: "正在执行的调用在最上面",
    source: "源代码",
    sourceNote: "▶ 当前 · ↩\ufe0e 等待返回 · trace 只做记录",
    tree: "搜索树",
    treeNote: "● 在栈中 · × 死路 · ◆ 解",
    gallery: "已找到的解",
    galleryEmpty: "暂无",
    galleryNote: "点击可跳到找到它的那一步",
    tries: "尝试",
    placements: "放置",
    solutions: "解",
    depth: "深度",
    beforeLoop: "尚未进入循环",
    afterLoop: "循环已结束",
    noLoop: "棋盘已放满",
    returnsToStart: "返回到 start()",
    legend:
      "格子写作 (行,列)，从左上角的 0 开始编号。带圆点的格子受到攻击；? 表示正在尝试，× 表示冲突，虚线皇后表示刚被撤销。" +
      "搜索树的每个节点是一次调用，数字是调用前放下的皇后所在的列；点击节点可跳到那一步。",
  },
  events: { call: "调用", try: "尝试", reject: "冲突", place: "放置", solution: "找到解", remove: "撤销", return: "返回" },
  title: (size) => `${size} 皇后：一步步看回溯`,
  perSecond: (speed) => `${speed} 步/秒`,
  solutionName: (number) => `第 ${number} 个解`,
  boardName: (squares) => (squares.length ? `棋盘，皇后位于 ${squares.join(" ")}` : "空棋盘"),
  returnsTo: (row, line) => `返回到第 ${row} 行的调用，代码第 ${line} 行`,
  sentences: {
    call({ rule, row, size, deadEnd }) {
      if (row === size) return `为第 ${row} 行调用 solve，这已经越过了最后一行。`;
      if (rule === "bits" && deadEnd) return `为第 ${row} 行调用 solve：三个掩码盖住了整行，所以 free 为 0。`;
      if (row === 0) return "搜索开始：在空棋盘上为第 0 行调用 solve。";
      return `为第 ${row} 行调用 solve：新的栈帧入栈，第 ${row - 1} 行的调用等待它返回。`;
    },
    try: ({ rule, row, column, square }) => ({
      sets: `尝试 ${square}：列 ${column}、行列之和 ${row + column}、行列之差 ${row - column} 是否已在各自的集合中？`,
      scan: `尝试 ${square}：把它与列表中的皇后逐个比较。`,
      bits: `尝试 ${square}：它是 free 中最低位的 1，所以一定安全。`,
    })[rule],
    reject({ rule, row, column, square, attacker, clash }) {
      const line = { column: "同一列", rising: "同一条 / 斜线上", falling: "同一条 \\ 斜线上" }[clash];
      const taken = { column: `列 ${column}`, rising: `行列之和 ${row + column}`, falling: `行列之差 ${row - column}` };
      const distance = clash === "column" ? "" : "：两者相隔的行数等于列数";
      return `${square} 与 ${attacker} 的皇后在${line}${rule === "sets" ? `：${taken[clash]} 已被占用` : distance}。`;
    },
    place: ({ rule, square }) => ({
      sets: `${square} 是安全的：放下皇后，并把它的列、行列之和、行列之差加入集合。`,
      scan: `${square} 是安全的：放下皇后，把它的列号追加到列表末尾。`,
      bits: `在 ${square} 放下皇后，并从 free 中清除这一位，以免重复尝试。`,
    })[rule],
    solution: ({ rule, solutions }) =>
      `每一行都有了皇后：这是第 ${solutions} 个解${rule === "scan" ? "，把它复制一份存入 boards" : ""}。`,
    remove: ({ rule, row, square }) => `回到第 ${row} 行：` + {
      sets: `拿走 ${square} 的皇后并把它从集合中删除，否则它会挡住已经安全的格子。`,
      scan: `把 ${square} 的皇后从列表中弹出，否则它会挡住已经安全的格子。`,
      bits: `${square} 的皇后无需手动撤销，因为这一层的掩码从未包含它。`,
    }[rule],
    return({ rule, row, size, value, deadEnd, recursion }) {
      if (row === 0) return `最外层的调用返回 ${value}，搜索结束：一共有 ${value} 个解。`;
      const why = row === size ? "棋盘已放满" : deadEnd ? `第 ${row} 行没有安全的格子` : `第 ${row} 行已全部试完`;
      const meaning = { sets: "目前的解数", scan: "已收集的棋盘数", bits: "本次调用找到的解数" }[rule];
      return `${why}：把 ${value}（${meaning}）返回给第 ${row - 1} 行的调用，从代码第 ${recursion} 行继续。`;
    },
  },
};
