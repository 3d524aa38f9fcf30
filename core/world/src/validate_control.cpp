#include "validate_control.h"

#include "farfield/world/profiles.h"
#include "farfield/world/ranges.h"

#include <set>

namespace farfield {
namespace {

using text::quote;

/// Suggestions are slow to find, and nobody reads a hundred of them.
constexpr std::size_t mostSuggestions = 100;
constexpr int mostCycles = 10;
constexpr int mostNamesInCycle = 12;

using ValueSet = std::set<std::string_view>;

void checkValueOf(const Switch& owner, const ValueSet& values, const std::string& value, ProblemList& problems) {
    if (values.empty() || values.contains(value)) {
        return;
    }
    const std::size_t compared =
        std::min<std::size_t>(values.size(), problems.errorCount() < mostSuggestions ? 1000 : 1);
    const std::vector<std::string_view> known(owner.values.begin(), owner.values.begin() + static_cast<int>(compared));
    problems.error("", "switch ", quote(owner.name), " has no value ", quote(value), "; did you mean ",
                   quote(text::nearest(value, known)), "?");
}

/// A depth-first search with its own stack, since a file can chain any number of groupings.
class CycleSearch {
public:
    CycleSearch(const std::vector<Grouping>& groupings, ProblemList& problems)
        : groupings_(groupings), names_(groupings), states_(groupings.size()), problems_(problems) {}

    void searchFrom(std::size_t first) {
        enter(first);
        while (!path_.empty()) {
            Visit& last = path_.back();
            const std::vector<std::string>& after = groupings_[last.grouping].after;
            if (last.followed == after.size()) {
                states_[last.grouping] = State::done;
                path_.pop_back();
            } else if (const std::optional<int> next = names_.find(after[last.followed++])) {
                enter(*next);
            }
        }
    }

private:
    enum class State : std::uint8_t { unseen, onPath, done };
    struct Visit {
        std::size_t grouping = 0;
        /// How many names of its `after` have been followed.
        std::size_t followed = 0;
    };

    void enter(std::size_t grouping) {
        if (states_[grouping] == State::unseen) {
            states_[grouping] = State::onPath;
            path_.push_back({grouping});
        } else if (states_[grouping] == State::onPath && cycles_++ < mostCycles) {
            report(grouping);
        }
    }

    void report(std::size_t reached) {
        const Visit& last = path_.back();
        std::string cycle = quote(groupings_[last.grouping].name);
        const auto first = std::ranges::find(path_, reached, &Visit::grouping);
        for (auto visit = first; visit != path_.end(); ++visit) {
            if (visit - first == mostNamesInCycle) {
                cycle += text::join(", and so on through ", path_.end() - first, " groupings");
                break;
            }
            cycle += " after " + quote(groupings_[visit->grouping].name);
        }
        const auto list = problems_.enter("groupings");
        const auto item = problems_.enter(last.grouping);
        const auto key = problems_.enter("after");
        problems_.error(std::to_string(last.followed - 1),
                        "'after' makes a cycle, so nothing in it could be shown first: ", cycle);
    }

    const std::vector<Grouping>& groupings_;
    NameIndex names_;
    std::vector<State> states_;
    std::vector<Visit> path_;
    int cycles_ = 0;
    ProblemList& problems_;
};

class TriggerCheck {
public:
    TriggerCheck(const World& world, UserCheck& users, ProblemList& problems)
        : regions_(world.regions),
          players_(world.players),
          keepAlives_(world.keepAlives),
          users_(users),
          problems_(problems) {}

    void check(const Trigger& trigger) {
        checkBox(trigger.box);
        problems_.forEach("players", trigger.players, [this](const std::string& name) { checkPlayer(name); });
        const ValueSet loaded(trigger.load.begin(), trigger.load.end());
        problems_.forEach("load", trigger.load,
                          [this](const std::string& name) { users_.find(regions_, "region", "", name); });
        problems_.forEach("preload", trigger.preload, [&](const std::string& name) {
            if (users_.find(regions_, "region", "", name) && loaded.contains(name)) {
                problems_.warning("", "the trigger loads ", quote(name), " too, so preloading it does nothing");
            }
        });
        const auto scope = problems_.enter("blueprints");
        for (const BlueprintChoice& choice : trigger.blueprints) {
            if (choice.blueprint.empty() && !choice.grouping.empty()) {
                users_.grouping(choice.grouping, choice.grouping);
            } else {
                users_.blueprintChoice(choice, choice.grouping, choice.grouping);
            }
        }
    }

private:
    void checkBox(const Bounds& box) {
        for (int axis = 0; axis < 3; ++axis) {
            if (box.min[axis] > box.max[axis]) {
                problems_.error("box", "the box's 'min' is above its 'max' along ",
                                std::string_view("xyz").substr(axis, 1), " (", box.min[axis], " and ", box.max[axis],
                                "), so no player can be inside");
                return;
            }
        }
    }

    void checkPlayer(const std::string& name) {
        if (name.empty() || players_.find(name) || !unknownPlayers_.insert(name).second) {
            return;
        }
        if (keepAlives_.find(name)) {
            problems_.warning("", quote(name), " is a keep-alive, and triggers act only on players");
        } else {
            problems_.warning(
                "", "unless the game or a scenario adds it, ",
                players_.notFoundMessage("player", name, unknownPlayers_.size() < mostSuggestions ? 1000 : 1));
        }
    }

    NameIndex regions_;
    NameIndex players_;
    NameIndex keepAlives_;
    /// Each is reported once, however many triggers name it.
    ValueSet unknownPlayers_;
    UserCheck& users_;
    ProblemList& problems_;
};

void checkHardBudget(const Budget& budget, ProblemList& problems) {
    if (budget.hard && !budget.memory) {
        const auto scope = problems.enter("budget");
        problems.error("hard", "a hard budget needs 'memory', the limit to keep, such as 512 MiB");
    }
}

/// For each blueprint, the groupings on which a player or a trigger uses it.
std::vector<std::set<int>> groupingsByBlueprint(const World& world) {
    const NameIndex groupings(world.groupings);
    const NameIndex blueprints(world.blueprints);
    std::vector<std::set<int>> uses(world.blueprints.size());
    const auto note = [&](const auto& user) {
        for (const BlueprintChoice& choice : user.blueprints) {
            const std::optional<int> grouping = groupings.find(choice.grouping);
            if (const std::optional<int> blueprint = blueprints.find(choice.blueprint); blueprint && grouping) {
                uses[*blueprint].insert(*grouping);
            }
        }
    };
    std::ranges::for_each(world.players, note);
    std::ranges::for_each(world.triggers, note);
    return uses;
}

/// Why a blueprint is past a limit, by itself or on one of the groupings; nullopt if it is not.
std::optional<std::string> pastLimits(const World& world, const std::vector<std::optional<Grid>>& grids,
                                      const Blueprint& blueprint, const std::set<int>& groupings) {
    for (const std::optional<double>& range : blueprint.ranges) {
        if (const auto why = fields::rangeError(range.value_or(0), fields::metres)) {
            return text::join("a range of blueprint ", quote(blueprint.name), " ", *why);
        }
    }
    if (std::ranges::any_of(blueprint.rings, [](const std::optional<int>& ring) { return ring.value_or(0) < 0; })) {
        return text::join("a ring of blueprint ", quote(blueprint.name), " is negative");
    }
    if (const double cells = leastPatternSize(world, blueprint); cells > limits::cellsPerPattern) {
        return pastCellLimit("blueprint " + quote(blueprint.name), cells);
    }
    for (const int grouping : groupings) {
        if (const std::optional<Grid>& grid = grids[grouping]) {
            if (auto why = incompatibility(blueprint, world.groupings[grouping], *grid)) {
                return why;
            }
        }
    }
    return std::nullopt;
}

} // namespace

void checkSwitches(const World& world, ProblemList& problems) {
    std::vector<ValueSet> valuesOf;
    problems.forEach("switches", world.switches, [&](const Switch& item) {
        ValueSet& values = valuesOf.emplace_back();
        if (item.values.empty()) {
            problems.error("values", "a switch needs at least one value, such as [whole, ruined]");
        }
        problems.forEach("values", item.values, [&](const std::string& value) {
            if (!values.insert(value).second) {
                problems.error("", "the switch already has the value ", quote(value), "; values must differ");
            }
        });
        if (!item.start.empty()) {
            const auto scope = problems.enter("start");
            checkValueOf(item, values, item.start, problems);
        }
    });
    const NameIndex names(world.switches);
    problems.forEach("groupings", world.groupings, [&](const Grouping& grouping) {
        const auto scope = problems.enter("when");
        for (const SwitchCondition& condition : grouping.when) {
            const int index = names.find(condition.name).value_or(-1);
            if (index < 0) {
                problems.error(condition.name,
                               names.notFoundMessage("switch", condition.name,
                                                     problems.errorCount() < mostSuggestions ? 1000 : 1));
            } else if (condition.values.empty()) {
                problems.error(condition.name, "'when' needs a value of ", quote(condition.name),
                               ", or a list of them; without any, the grouping is never on");
            } else {
                problems.forEach(condition.name, condition.values, [&](const std::string& value) {
                    checkValueOf(world.switches[index], valuesOf[index], value, problems);
                });
            }
        }
    });
}

void checkOrder(const World& world, UserCheck& users, ProblemList& problems) {
    problems.forEach("groupings", world.groupings, [&](const Grouping& grouping) {
        problems.forEach("after", grouping.after, [&](const std::string& name) { users.grouping("", name); });
    });
    CycleSearch search(world.groupings, problems);
    for (std::size_t grouping = 0; grouping < world.groupings.size(); ++grouping) {
        search.searchFrom(grouping);
    }
}

void checkTriggers(const World& world, UserCheck& users, ProblemList& problems) {
    if (!world.triggers.empty()) { // which spares the indexes of names
        TriggerCheck triggers(world, users, problems);
        problems.forEach("triggers", world.triggers, [&triggers](const Trigger& trigger) { triggers.check(trigger); });
    }
}

void checkPlatforms(const World& world, const std::vector<std::optional<Grid>>& grids, ProblemList& problems) {
    checkHardBudget(world.budget, problems);
    if (world.profiles.empty()) {
        return;
    }
    const std::vector<std::set<int>> uses = groupingsByBlueprint(world);
    problems.forEach("profiles", world.profiles, [&](const Profile& profile) {
        if (profile.budget.hard) {
            checkHardBudget(profile.budget.appliedTo(world.budget), problems);
        }
        if (profile.rangeScale <= 1 || !fields::inRange(profile.rangeScale, fields::rangeFactor)) {
            return;
        }
        for (std::size_t index = 0; index < uses.size(); ++index) {
            const Blueprint& blueprint = world.blueprints[index];
            if (pastLimits(world, grids, blueprint, uses[index])) {
                continue; // reported where it is defined or used
            }
            if (const auto why = pastLimits(world, grids, scaled(blueprint, profile.rangeScale), uses[index])) {
                problems.error("range_scale", "at this 'range_scale', ", *why);
                return;
            }
        }
    });
}

} // namespace farfield
