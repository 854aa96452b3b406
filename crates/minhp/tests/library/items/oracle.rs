//! The rules of items, locks and jumps, played out one step at a time. It shares nothing with the
//! solver.

use std::collections::{HashMap, HashSet};
use std::sync::LazyLock;

use minhp::{Moves, Place, Status};

use super::quest::{Monster, Object, Quest, Sort};

/// With no cap, this is as good as any more, and keeps healing loops finite.
pub const PLENTY: i64 = 500;

static FLOOR: LazyLock<Sort> = LazyLock::new(Sort::default);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Knight {
    pub place: Place,
    /// Whether he has stepped onto a jump, and has yet to land.
    pub is_jumping: bool,
    /// A bit for each object.
    used: u32,
    held: [i64; 2],
    pub stats: [i64; 3],
}

/// Plays a fight out blow by blow, and returns its damage; `None` if it would never end.
pub fn fight(mut monster: Monster, [attack, defense, shield]: [i64; 3]) -> Option<i64> {
    if attack <= monster.defense {
        return None;
    }
    let strike = (monster.attack - if monster.is_magic { 0 } else { defense }).max(0);
    let mut damage = 0;
    let mut is_monsters_turn = monster.is_first;
    while monster.health > 0 {
        if is_monsters_turn {
            damage += strike * monster.strikes;
        } else {
            monster.health -= attack - monster.defense;
        }
        is_monsters_turn = !is_monsters_turn;
    }
    Some((damage - shield).max(0))
}

impl Quest {
    fn is_open(&self, place: Place) -> bool {
        place.row < self.rows && place.col < self.cols && !self.walls.contains(&place)
    }

    fn objects_at(&self, place: Place) -> impl Iterator<Item = (usize, &Object)> {
        let objects = self.objects.iter().enumerate();
        objects.filter(move |&(index, object)| {
            let is_reached = self.sort_of(object).reached.contains(&(index, place));
            (object.covers(place) || is_reached) && self.is_open(place)
        })
    }

    /// Works out what each object reaches.
    pub fn spread(&mut self) {
        for (index, object) in self.objects.clone().into_iter().enumerate() {
            let mut rooms: Vec<Place> = self
                .places()
                .filter(|&place| object.covers(place))
                .collect();
            for _ in 0..self.sorts[object.sort].within {
                let is_beside = |place: &Place| {
                    let apart = |other: &Place| {
                        other.row.abs_diff(place.row) + other.col.abs_diff(place.col)
                    };
                    rooms.iter().any(|other| apart(other) == 1)
                };
                let is_clear = |&place: &Place| self.is_open(place) && !self.has_lock(place);
                let further: Vec<Place> =
                    self.places().filter(is_beside).filter(is_clear).collect();
                rooms.extend(further);
            }
            let rooms = rooms.into_iter().filter(|&place| !object.covers(place));
            self.sorts[object.sort]
                .reached
                .extend(rooms.map(|place| (index, place)));
        }
    }

    /// The objects that open this one.
    fn openers(&self, door: usize) -> impl Iterator<Item = usize> {
        (0..self.objects.len())
            .filter(move |&index| self.sort_of(&self.objects[index]).opens == Some(door))
    }

    pub fn sort_of(&self, object: &Object) -> &Sort {
        if object.is_removed {
            &FLOOR
        } else {
            &self.sorts[object.sort]
        }
    }

    fn sorts_at(&self, place: Place) -> impl Iterator<Item = &Sort> {
        self.objects_at(place)
            .map(|(_, object)| self.sort_of(object))
    }

    fn has_lock(&self, place: Place) -> bool {
        let is_wired = |index| self.openers(index).next().is_some();
        self.objects_at(place)
            .any(|(index, object)| self.sort_of(object).is_lock() || is_wired(index))
    }

    fn has_jump(&self, place: Place) -> bool {
        self.sorts_at(place).any(|sort| sort.jumps_to.is_some())
    }

    pub fn has_any_lock(&self) -> bool {
        self.places().any(|place| self.has_lock(place))
    }

    fn all_of(&self, item: usize) -> i64 {
        let is_present = |object: &&Object| {
            self.places()
                .any(|place| object.covers(place) && self.is_open(place))
        };
        let objects = self.objects.iter().filter(is_present);
        objects.map(|object| self.sort_of(object).gives[item]).sum()
    }

    /// The landings of each jump in the room.
    fn landings(&self, from: Place) -> Vec<Vec<Place>> {
        let of_jump = |(jump, object): (usize, &Object)| {
            let target = self.sort_of(object).jumps_to?;
            let has_target = |&place: &Place| {
                self.objects_at(place).any(|(index, other)| {
                    other.sort == target && index != jump && other.covers(place)
                })
            };
            Some(
                self.places()
                    .filter(|&place| place != from)
                    .filter(has_target)
                    .collect(),
            )
        };
        self.objects_at(from).filter_map(of_jump).collect()
    }

    pub fn breaks_a_rule(&self) -> bool {
        let is_shut = |&place: &Place| {
            self.has_lock(place) || self.sorts_at(place).any(|sort| sort.monster.is_some())
        };
        let is_bad = |landings: &Vec<Place>| landings.is_empty() || landings.iter().any(is_shut);
        is_shut(&self.start)
            || self.exits.iter().any(|&exit| self.has_jump(exit))
            || self
                .places()
                .any(|place| self.landings(place).iter().any(is_bad))
    }

    pub fn next_places(&self, knight: Knight) -> Vec<Place> {
        let from = knight.place;
        if knight.is_jumping {
            return self.landings(from).concat();
        } else if self.exits.contains(&from) {
            return Vec::new();
        }
        let steps = [
            (0, 1),
            (1, 0),
            (0, -1),
            (-1, 0),
            (1, 1),
            (1, -1),
            (-1, 1),
            (-1, -1),
        ];
        let count = match self.moves {
            Moves::RightDown => 2,
            Moves::Four => 4,
            _ => 8,
        };
        let to = |&(down, right): &(isize, isize)| {
            Place::new(
                from.row.wrapping_add_signed(down),
                from.col.wrapping_add_signed(right),
            )
        };
        let is_clear = |place| self.is_open(place) && !self.has_lock(place);
        let is_allowed = |to: &Place| {
            let is_straight = to.row == from.row || to.col == from.col;
            self.is_open(*to)
                && (is_straight
                    || is_clear(Place::new(from.row, to.col))
                        && is_clear(Place::new(to.row, from.col)))
        };
        steps[..count].iter().map(to).filter(is_allowed).collect()
    }

    /// The knight in the room, and what that adds to his health; `None` if it is locked.
    fn enter(&self, mut knight: Knight, place: Place, is_step: bool) -> Option<(Knight, i64)> {
        let mut change = if is_step { -self.step_cost } else { 0 };
        let is_shut = |(door, _)| {
            let mut openers = self.openers(door).peekable();
            openers.peek().is_some() && openers.all(|opener| knight.used >> opener & 1 == 0)
        };
        if self.objects_at(place).any(is_shut) {
            return None;
        }
        let mut fresh = Vec::new();
        for (index, object) in self.objects_at(place) {
            let sort = self.sort_of(object);
            change += i64::from(sort.repeat);
            if knight.used >> index & 1 == 0 && sort.is_used_up() {
                knight.used |= 1 << index;
                change += i64::from(sort.once);
                fresh.push(sort);
            }
        }
        for (item, held) in knight.held.iter_mut().enumerate() {
            let is_met = |sort: &&Sort| {
                sort.needs[item] <= *held && !(sort.needs_all[item] && *held < self.all_of(item))
            };
            let price: i64 = fresh.iter().map(|sort| sort.takes[item]).sum();
            if !fresh.iter().all(is_met) || price > *held {
                return None;
            }
            *held += fresh.iter().map(|sort| sort.gives[item]).sum::<i64>() - price;
        }
        for monster in fresh.iter().filter_map(|sort| sort.monster) {
            change -= fight(monster, knight.stats)?;
        }
        for (stat, held) in knight.stats.iter_mut().enumerate() {
            *held += fresh.iter().map(|sort| sort.trains[stat]).sum::<i64>();
        }
        knight.place = place;
        knight.is_jumping = is_step && self.has_jump(place);
        Some((knight, change))
    }

    pub fn begin(&self, start: Place) -> (Knight, i64) {
        let knight = Knight {
            place: start,
            is_jumping: false,
            used: 0,
            held: [0; 2],
            stats: [0; 3],
        };
        self.enter(knight, start, false).unwrap()
    }

    pub fn go(&self, knight: Knight, to: Place) -> Option<(Knight, i64)> {
        self.enter(knight, to, !knight.is_jumping)
    }

    fn healed(&self, health: i64, change: i64) -> i64 {
        (health + change).min(self.cap.unwrap_or(PLENTY))
    }

    /// The rooms that can be entered alive. With no `health`, nothing hurts.
    pub fn reach(&self, start: Place, health: Option<i64>) -> Vec<Place> {
        let knights = self.healthiest(start, health).into_keys();
        knights.map(|knight| knight.place).collect()
    }

    /// The most health with which an exit can be left.
    pub fn best_finish(&self, health: i64) -> Option<i64> {
        let knights = self.healthiest(self.start, Some(health)).into_iter();
        let out = knights.filter(|(knight, _)| self.exits.contains(&knight.place));
        out.map(|(_, health)| health).max()
    }

    /// Every knight that there can be, with the most health that he can have.
    fn healthiest(&self, start: Place, health: Option<i64>) -> HashMap<Knight, i64> {
        let after = |before: i64, change| health.map_or(1, |_| self.healed(before, change));
        let (knight, change) = self.begin(start);
        let mut best = HashMap::new();
        let mut heap =
            std::collections::BinaryHeap::from([(after(health.unwrap_or(1), change), 0)]);
        let mut knights = vec![knight];
        while let Some((health, index)) = heap.pop() {
            let knight = knights[index];
            if health > best.get(&knight).copied().unwrap_or(0) {
                best.insert(knight, health);
                for (next, change) in self
                    .next_places(knight)
                    .into_iter()
                    .filter_map(|to| self.go(knight, to))
                {
                    heap.push((after(health, change), knights.len()));
                    knights.push(next);
                }
            }
        }
        best
    }

    pub fn gets_out(&self, start: Place, health: Option<i64>) -> bool {
        self.reach(start, health)
            .iter()
            .any(|place| self.exits.contains(place))
    }

    /// Every knight that this one can become, health aside.
    pub fn futures(&self, knight: Knight) -> HashSet<Knight> {
        let mut seen = HashSet::from([knight]);
        let mut stack = vec![knight];
        while let Some(knight) = stack.pop() {
            stack.extend(self.next_knights(knight).filter(|&next| seen.insert(next)));
        }
        seen
    }

    fn next_knights(&self, knight: Knight) -> impl Iterator<Item = Knight> {
        let places = self.next_places(knight).into_iter();
        places.filter_map(move |to| Some(self.go(knight, to)?.0))
    }

    /// Whether some walk leads to where no exit can be reached.
    pub fn has_trap(&self) -> bool {
        let knights = self.futures(self.begin(self.start).0);
        let mut before: HashMap<Knight, Vec<Knight>> = HashMap::new();
        for &knight in &knights {
            for next in self.next_knights(knight) {
                before.entry(next).or_default().push(knight);
            }
        }
        let mut doubtful = knights;
        let mut stack: Vec<_> = doubtful
            .extract_if(|knight| self.exits.contains(&knight.place))
            .collect();
        while let Some(knight) = stack.pop() {
            stack.extend(
                before
                    .get(&knight)
                    .into_iter()
                    .flatten()
                    .filter(|&earlier| doubtful.remove(earlier)),
            );
        }
        !doubtful.is_empty()
    }

    /// Whether both the least health and the status, as far as it says `walled-off`, are right.
    pub fn confirms_verdict(&self, status: Status, least: Option<i64>) -> bool {
        let is_walled_off = !self.gets_out(self.start, None);
        self.confirms(self.start, least) && (status == Status::WalledOff) == is_walled_off
    }

    /// Checks a claim about the least health from `start`: `None` says that none is enough.
    pub fn confirms(&self, start: Place, least: Option<i64>) -> bool {
        let survives = |health| self.gets_out(start, Some(health));
        match least {
            Some(least) => {
                least <= self.cap.unwrap_or(least)
                    && survives(least)
                    && (least == 1 || !survives(least - 1))
            }
            None => !survives(self.cap.unwrap_or(PLENTY)),
        }
    }

    /// The health after each room, if the places are a legal walk that survives.
    pub fn replay(&self, places: &[Place], health: i64) -> Option<Vec<i64>> {
        let (mut knight, change) = self.begin(self.start);
        let mut healths = vec![self.healed(health, change)];
        for &place in &places[1..] {
            let is_legal = self.next_places(knight).contains(&place);
            let (next, change) = self.go(knight, place).filter(|_| is_legal)?;
            knight = next;
            healths.push(self.healed(healths[healths.len() - 1], change));
        }
        let is_whole = places[0] == self.start && self.exits.contains(&knight.place);
        (is_whole && healths.iter().all(|&health| health > 0)).then_some(healths)
    }
}
