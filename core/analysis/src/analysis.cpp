#include "analysis_input.h"
#include "analysis_notes.h"
#include "farfield/world/name_index.h"

namespace farfield {
namespace {

Scenario aloneAt(const World& world, const std::string& player, const Storage& storage, const Vec3& position) {
    Scenario scenario{.storage = storage};
    removeOtherPlayers(world, player, scenario);
    scenario.steps.insert(scenario.steps.end(), {steps::Teleport{{player, position}}, steps::Settle{}});
    return scenario;
}

/// Without its tables a world would seem to weigh nothing.
Status checkTablesAreRead(const World& world) {
    const std::vector<Problem> problems = unreadTables(world);
    return problems.empty() ? Status(Done{}) : Error{problems.front().message};
}

} // namespace

void removeOtherPlayers(const World& world, const std::string& player, Scenario& scenario) {
    for (const Player& other : world.players) {
        if (other.name != player) {
            scenario.steps.emplace_back(steps::Remove{other.name});
        }
    }
}

Result<Analysis> analyse(const World& world, const Sources& sources, const AnalysisRequest& request, Work& work) {
    const NameIndex players(world.players);
    const std::optional<int> index = players.find(request.player);
    if (!index) {
        return Error{players.notFoundMessage("player", request.player)};
    }
    if (const Status read = checkTablesAreRead(world); !read) {
        return read.error();
    }
    const AnalysisInput input(world, world.players[*index]);
    if (input.streamed.empty()) {
        return Error{text::quote(request.player) + " has no blueprint, so it streams nothing"};
    }
    work.beginStage(request.storage ? 0.05 : 0.6);
    Result<MemoryAnalysis> memory = analyseMemory(input, work);
    work.beginStage(request.storage ? 0.1 : 1);
    const double walkingSpeed = request.walkingSpeed.value_or(world.players[*index].topSpeed.value_or(usualTopSpeed));
    const Result<Bytes> bound = memory ? boundMemory(input, walkingSpeed, work) : memory.error();
    if (!bound) {
        return bound.error();
    }
    memory->upperBound = *bound;
    memory->walkingSpeed = walkingSpeed;
    Analysis analysis{request.player, std::move(*memory)};
    if (request.storage) {
        Result<SpeedAnalysis> speed =
            findSafeSpeeds(input, analysis.memory, sources, *request.storage, request.tick, work);
        if (!speed) {
            return speed.error();
        }
        analysis.speed = std::move(*speed);
    }
    analysis.notes = notesOn(input, analysis.speed.has_value());
    return analysis;
}

Result<HeatMap> memoryMap(const World& world, const Player& player, Work& work) {
    const Status read = checkTablesAreRead(world);
    return read ? mapMemory(AnalysisInput(world, player), work) : read.error();
}

Result<Bytes> memoryUpperBound(const World& world, const Player& player, double walkingSpeed, Work& work) {
    const Status read = checkTablesAreRead(world);
    return read ? boundMemory(AnalysisInput(world, player), walkingSpeed, work) : read.error();
}

Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Crossing& crossing,
                    GroundDefect defect, Time tick) {
    Scenario scenario = aloneAt(world, player, storage, crossing.from);
    scenario.tick = tick;
    const double crawl = roundedSpeed(std::max(length(crossing.to - crossing.from) / 600, 1e-5));
    scenario.steps.insert(
        scenario.steps.end(),
        {steps::Travel{player, crossing.speed > 0 ? crossing.speed : crawl, {crossing.to}}, steps::Settle{}});
    scenario.limits.voidTime = Time{0};
    scenario.limits.coarseTime = defect == GroundDefect::coarseTime ? std::optional(Time{0}) : std::nullopt;
    return scenario;
}

Scenario scenarioOf(const World& world, const std::string& player, const Storage& storage, const Vec3& position) {
    Scenario scenario = aloneAt(world, player, storage, position);
    scenario.limits.peakBytes = world.budget.memory;
    scenario.limits.degradedTime = world.budget.hard ? std::optional(Time{0}) : std::nullopt;
    return scenario;
}

} // namespace farfield
