use super::Words;

pub static WORDS: Words = Words {
    tag: "zh-CN",
    place: "第 {0} 行第 {1} 列",

    solved: "初始血量至少要 {0} 点。",
    survives: "带 {0} 点血出发可以通关：最少需要 {1} 点，富余 {2} 点。",
    dies: "带 {0} 点血出发，怎么走都会倒下：至少要 {1} 点。",
    walled_off: "出口走不到，血再多也没用。",
    cap_too_low: "出口走得到，但血量上限只有 {0} 点，满血也撑不过去。",
    undecided: "搜索预算用完了：最低初始血量在 {0} 到 {1} 之间。",
    undecided_unbounded: "搜索预算用完了：少于 {0} 点一定不行，能通关的路线还没找到。",
    known_to_survive: "带 {0} 点血出发可以通关。",
    known_to_die: "带 {0} 点血出发，怎么走都会倒下。",

    tightest_note: "带 {0} 点血出发，最险的是{1}（从 0 数起），只剩 {2} 点。",
    ends_note: "起点在{0}，出口在{1}（从 0 数起）。",
    searched_note: "图中的可达范围由搜索得出，预算之内已经搜完。",
    out_of_budget_note: "图中只是预算之内搜到的范围，实际能到的地方可能更多。",
    long_route_note: "路线太长，没有画出。",
    reduced_note: "原图 {0} x {1} 个房间，已缩小：每格是 {2} x {3} 个房间的平均值。",
    no_table_note: "所需血量表太大，这里放不下，可用 minhp solve --table 查看。",

    rooms: "房间",
    needs: "所需血量",
    healths: "带 {0} 点出发，最多剩",
    reach_with_health: "带 {0} 点血能走到哪",
    reach: "能走到的范围",
    chart: "沿途血量",
    steps: "共 {0} 步",

    harm: "扣血",
    healing: "回血",
    wall: "墙",
    start: "起点",
    exit: "出口",
    route: "路线",
    tightest: "最险的房间",
    left_again: "先后朝不同方向离开",
    death: "在此倒下",
    unreached: "走不到",
    each_time: "每次 {0}",
};
