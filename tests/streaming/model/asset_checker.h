#pragma once

#include "streaming/model/require.h"
#include "streaming/model/wanted_model.h"

namespace farfield::model {

/// Follows every asset by the engine's events alone, and throws where a rule is broken.
class AssetChecker {
public:
    /// A cell whose set has not started to load.
    struct Waiting {
        CellKey cell;
        Progress progress = Progress::queued;
        std::set<std::string> assets;
        /// A free of the same content is not confirmed yet.
        bool blocked = false;
        WantedModel::Need need;
    };

    AssetChecker(Engine& engine, const DemandModel& model) : engine_(engine), model_(model) {}

    bool has(SetId ticket) const { return assets_.contains(ticket); }
    std::vector<SetId> runningLoads() const;
    void end(SetId ticket, Ending ending, std::optional<Bytes> bytes);
    void migrate(const WorldChange& change);

    void apply(const Event& event);
    /// A set starts to load, and keeps these assets until `release`.
    void acquire(SetId set, const std::set<std::string>& names);
    void release(SetId set) { ticketsOfSet_.erase(set); }
    /// Call it after each update's events.
    void check(const Update& update, const std::vector<Waiting>& waiting);
    /// Call it in place of `check` where it is not known which cells wait.
    void endUpdate();

    Bytes bytes() const;
    bool empty() const { return assets_.empty(); }

private:
    enum class State : std::uint8_t { running, loaded, failed };
    struct Resident {
        std::string name;
        Bytes bytes = 0;
        int attempt = 1;
        State state = State::running;
        bool cancelled = false;
        /// A changed definition has replaced it.
        bool stale = false;
    };

    /// The resident asset of that name in the current definition, or an empty handle.
    SetId ticketOf(const std::string& name) const;
    bool isLoaded(const std::string& name) const;
    std::int64_t setsHolding(SetId ticket) const;
    void checkWaiting(const Update& update, const std::vector<Waiting>& waiting) const;
    void checkResidents(const std::vector<Waiting>& waiting) const;

    Engine& engine_;
    const DemandModel& model_;
    std::map<SetId, Resident> assets_;
    std::map<SetId, std::set<SetId>> ticketsOfSet_;
    std::set<SetId> tickets_;
    /// Since the last check: the loaded assets that were freed, and those whose third attempt failed.
    std::set<std::string> freed_;
    std::set<std::string> failedForGood_;
};

} // namespace farfield::model
