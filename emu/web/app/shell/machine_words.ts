// The settings in a problem statement's words. One that is not here is shown by its key.
import { t } from "../ui/preferences.ts";

/** A setting goes in the first group that matches it. */
// prettier-ignore
export const settingGroups = (): [title: string, keys: RegExp][] => [
    ["", /^(chaining|units\.mem|lanes|mvl)$/],
    [t("Latencies", "延迟（启动时间）"), /^(latency\..*|transfer|writeback|tloop|clock_mhz)$/],
    [t("Functional units", "功能部件"), /^(units\..*|switch_time|unit_held_until|dead_time|reduction|[vd]len)$/],
    [t("Convoys and issue", "编队与流出"), /^(chain_pairs|overlap|order|issue_cycles|.*queue_depth|register_conflicts|masked_elements|short_strip)$/],
    [t("Memory", "存储器"), /^(bank|memory_)/],
    [t("Scalar instructions", "标量指令"), /^scalar/],
    [t("Notation", "汇编写法"), /^(asm|nyu)\./],
    [t("Network", "互连网络"), /^net\./],
    [t("Systolic array", "脉动阵列"), /^conv\./],
    [t("Other", "其他"), /./],
];

export const presetTitles = (): Record<string, string> => ({
    pipeline: t("Overlapped pipeline", "重叠流水线"),
    textbook: t("Hennessy & Patterson", "H&P 教材"),
    saturn: t("Saturn (RISC-V)", "Saturn（RISC-V）"),
    chimes: t("Chimes only", "只计编队时间"),
    cray1: "Cray-1",
    patt: "Patt & Mutlu",
    mit: "MIT 6.823",
    memory: t("Memory to memory", "存储器-存储器型"),
    nyu: "NYU ECE-GY 9413",
    tpu1: "TPU v1",
});

// prettier-ignore
const unitNames = (): Record<string, string> => ({
    load: t("Load", "取数"), store: t("Store", "存数"), add: t("Add", "加法"), mul: t("Multiply", "乘法"),
    div: t("Divide", "除法"), recip: t("Reciprocal", "求倒数"), shift: t("Shift", "移位"),
    logic: t("Logic", "逻辑运算"), compare: t("Compare", "比较"), alu: t("Integer", "整数运算"),
    branch: t("Branch", "分支"),
});

function unitQuestions() {
    return Object.entries(unitNames()).flatMap(([key, name]) => [
        [`latency.${key}`, t(`${name} start-up, in cycles`, `${name}的启动时间（拍）`)],
        [`units.${key}`, t(`${name} pipelines`, `${name}流水线条数`)],
        [`scalar.${key}`, t(`${name} latency`, `${name}延迟`)],
    ]);
}

// prettier-ignore
const loopNames = (): Record<string, string> => ({
    kx: t("kernel width", "卷积核宽"), ky: t("kernel height", "卷积核高"), if: t("input maps", "输入特征图"),
    ox: t("output width", "输出宽"), oy: t("output height", "输出高"), of: t("output maps", "输出特征图"),
});

function loopQuestions() {
    return Object.entries(loopNames()).flatMap(([key, name]) => [
        [`conv.p${key}`, t(`Unrolling: ${name}`, `展开：${name}`)],
        [`conv.t${key}`, t(`Tile: ${name}`, `分块：${name}`)],
    ]);
}

export const settingQuestions = (): Record<string, string> => ({
    ...Object.fromEntries([...unitQuestions(), ...loopQuestions()]),
    chaining: t("Is there chaining?", "是否采用链接？"),
    "units.mem": t("How many memory pipes?", "有几条访存流水线？"),
    lanes: t("How many lanes?", "有几条通道？"),
    vlen: t("Or the bits in a vector register (VLEN)", "或：向量寄存器位数（VLEN）"),
    dlen: t("Or the bits taken each cycle (DLEN)", "或：每拍处理的位数（DLEN）"),
    mvl: t("Elements in a vector register (MVL)", "向量寄存器长度（MVL）"),
    clock_mhz: t("Clock rate, in MHz", "时钟频率（MHz）"),
    transfer: t("Cycles to reach a unit and return", "进出功能部件的传送拍数"),
    writeback: t("Cycles to write the last result", "写回最后一个结果的拍数"),
    tloop: t("Loop overhead of a strip (Tloop)", "每段的循环开销（Tloop）"),
    "units.arith": t(
        "One pipeline both adds and multiplies (0 or 1)",
        "加、乘共用一条多功能流水线（0 或 1）",
    ),
    switch_time: t("Cycles to change its function", "功能切换的拍数"),
    unit_held_until: t("When is a unit free again?", "功能部件何时空闲？"),
    dead_time: t("Dead time between instructions", "两条指令之间的空闲拍数"),
    reduction: t("How does a reduction run?", "归约如何执行？"),
    chain_pairs: t("Which units can chain?", "哪些部件之间可以链接？"),
    overlap: t("What may overlap?", "哪些可以重叠执行？"),
    order: t("A waiting instruction", "等待中的指令"),
    issue_cycles: t("Cycles between issues", "流出间隔（拍）"),
    queue_depth: t("Queue depth (0 is unbounded)", "队列深度（0 为不限）"),
    memory_queue_depth: t("Memory queue depth", "访存队列深度"),
    register_conflicts: t("Do shared V registers conflict?", "是否有 Vi 冲突？"),
    masked_elements: t("Masked-off elements", "被屏蔽的元素"),
    short_strip: t("The short strip comes", "不足 MVL 的一段放在"),
    memory_bytes: t("Memory, in bytes", "存储器容量（字节）"),
    banks: t("How many banks? (0: no conflicts)", "有几个存储体？（0 为无冲突）"),
    bank_bytes: t("Bytes in a bank's word", "存储体字长（字节）"),
    bank_busy: t("Bank busy time", "存储体忙碌拍数"),
    bank_ports: t("A bank's ports", "存储体的端口"),
    bank_row_words: t("Words in a row buffer", "行缓冲的字数"),
    bank_row_hit: t("Cycles for a row hit", "行命中的拍数"),
    scalar_cost: t("Do they take time?", "是否计时？"),
    "scalar.pipelined": t("Are they pipelined?", "是否流水执行？"),
    "asm.dialect": t("Dialect", "方言"),
    "asm.word_bytes": t("Bytes in a .word", ".word 的字节数"),
    "asm.delay_slot": t("Is there a branch delay slot?", "是否有分支延迟槽？"),
    "nyu.branch_offsets": t("NYU: a branch's offset counts", "NYU：分支偏移的单位"),
    "nyu.division": t("NYU: a quotient's rounding", "NYU：商的取整方式"),
    "net.topology": t("Topology, such as mesh:4x4", "拓扑，如 mesh:4x4"),
    "net.switching": t("Switching", "交换方式"),
    "net.ts": t("Start-up time, ts", "启动时间 ts"),
    "net.tw": t("Cycles a word, tw", "每字传输时间 tw"),
    "net.th": t("Cycles a hop, th", "每跳时间 th"),
    "net.tr": t("Set-up at the destination", "接收端建立时间"),
    "net.packet": t("Words in a packet", "每个包的字数"),
    "net.buffer": t("Flits in a buffer", "缓冲区的片数"),
    "net.credit": t("Cycles for a credit to return", "信用返回的拍数"),
    "net.vcs": t("Virtual channels", "虚拟通道数"),
    "net.routing": t("Routing", "寻径算法"),
    "net.conflict": t("On a conflict", "冲突处理"),
    "net.detours": t("Most detours", "最多绕道次数"),
    "net.backoff": t("First back-off", "首次退避时间"),
    "net.arbiter": t("Bus arbiter", "总线仲裁"),
    "net.slots": t("Slots on a link", "链路的时隙数"),
    "net.control": t("Switch control", "开关控制方式"),
    "net.queue": t("Words in flight", "在途字数上限"),
    "net.seed": t("Random seed", "随机数种子"),
    "conv.design": t("1-D design", "一维阵列方案"),
    "conv.dataflow": t("2-D dataflow", "二维阵列数据流"),
    "conv.rows": t("Rows", "行数"),
    "conv.cols": t("Columns", "列数"),
    "conv.folds": t("Successive folds", "相邻分块"),
    "conv.drain": t("Do sums shift out?", "结果是否移出阵列？"),
    "conv.fetch": t("Weights fetched", "读取的权重"),
    "conv.maps": t("Maps between layers", "层间特征图存放在"),
    "conv.bandwidth": t("Words a cycle from memory", "访存带宽（字/拍）"),
    "conv.latency": t("Memory latency", "访存延迟"),
    "conv.pixel_buffer": t("Pixel buffer, in words", "像素缓冲（字）"),
    "conv.weight_buffer": t("Weight buffer, in words", "权重缓冲（字）"),
    "conv.word_bits": t("Bits in a word", "字长（位）"),
    "conv.inter_order": t("Loop order between tiles", "块间循环顺序"),
    "conv.intra_order": t("Loop order inside a tile", "块内循环顺序"),
});

/** By `key=word`, or by the word alone. */
export const choiceAnswers = (): Record<string, string> => ({
    true: t("Yes", "是"),
    false: t("No", "否"),
    "asm.dialect=riscv": t("RISC-V (GNU as, clang)", "RISC-V（GNU as、clang）"),
    "chaining=none": t("No", "不链接"),
    "chaining=flexible": t("Yes", "链接"),
    "chaining=slot": t("Chain slot", "仅在链接时刻"),
    "overlap=none": t("Nothing", "都不重叠"),
    "overlap=convoy": t("Only within a convoy", "仅同一编队内"),
    "overlap=free": t("Whatever can", "尽可能重叠"),
    "order=in-order": t("Blocks issue", "阻塞流出"),
    "order=per-unit": t("Queues at its unit", "在部件前排队"),
    "order=summed": t("Queues; start-ups add", "排队，启动时间累加"),
    "unit_held_until=last-issue": t("Last element entered", "末元素进入后"),
    "unit_held_until=done": t("Instruction done", "指令完成后"),
    "short_strip=first": t("First", "最前"),
    "short_strip=last": t("Last", "最后"),
    "scalar_cost=timed": t("Yes", "计时"),
    "scalar_cost=folded": t("No, they are in Tloop", "不计，含在 Tloop 中"),
    "masked_elements=timed": t("Take their cycles", "照常占用节拍"),
    "masked_elements=skipped": t("Are skipped", "被跳过"),
    "reduction=pipelined": t("Pipelined", "流水"),
    "reduction=serial": t("One at a time", "逐个"),
    "conv.folds=serial": t("One at a time", "逐块执行"),
    "conv.folds=overlapped": t("Overlapped", "重叠执行"),
    "conv.fetch=used": t("Only those used", "仅用到的"),
    "conv.fetch=tile": t("Whole tiles", "整块"),
    "conv.maps=dram": t("In DRAM", "DRAM"),
    "conv.maps=buffer": t("In the buffer", "片上缓冲"),
    "store-forward": t("Store and forward", "存储转发"),
    "cut-through": t("Cut-through", "虚拟直通"),
    wormhole: t("Wormhole", "虫蚀"),
    circuit: t("Circuit", "线路交换"),
});
