use super::Words;

pub static WORDS: Words = Words {
    tag: "en",
    place: "row {0}, column {1}",

    solved: "You must start with at least {0} health.",
    survives: "Starting with {0} you survive, with {2} to spare: the least is {1}.",
    dies: "Starting with {0}, every route dies: you need {1}.",
    walled_off: "No exit can be reached, whatever the health.",
    cap_too_low: "An exit can be reached, but not alive: even the cap, {0}, is too little.",
    undecided: "The budget ran out: the least health is from {0} to {1}.",
    undecided_unbounded: "The budget ran out: less than {0} dies, and no route that survives was found.",
    known_to_survive: "Starting with {0} you survive.",
    known_to_die: "Starting with {0}, every route dies.",

    tightest_note: "From {0}, health is lowest at {1}, where it is {2}.",
    ends_note: "The start is at {0}, and an exit at {1}.",
    searched_note: "The reach shown is what a search explored; it finished within its budget.",
    out_of_budget_note: "The reach shown is what the budget explored; more may be within reach.",
    long_route_note: "The route is too long to draw.",
    reduced_note: "{0} x {1} rooms, reduced: each spot is the mean of {2} x {3}.",
    no_table_note: "The need table is too large to show here; minhp solve --table prints it.",

    rooms: "Rooms",
    needs: "Health needed",
    healths: "Most health, from {0}",
    reach_with_health: "Within reach of {0}",
    reach: "Within reach",
    chart: "Health along the route",
    steps: "moves: {0}",

    harm: "harm",
    healing: "healing",
    wall: "wall",
    start: "start",
    exit: "exit",
    route: "route",
    tightest: "tightest room",
    left_again: "left in more than one direction",
    death: "dies here",
    unreached: "out of reach",
    each_time: "{0} each time",
};
