#pragma once

#include "streaming/model/asset_checker.h"

namespace farfield::model {

/// What a host holds that carries out the events in order. It throws where a set's life, or a hard budget, is broken
/// at any one event. Unlike a SetChecker, it has no opinion on what should be loaded.
class Ledger {
public:
    enum class State : std::uint8_t { running, loaded, failed, shown, pooled, freeing };
    struct Set {
        Event load;
        CellKey block;
        SetSpec spec;
        /// Its real size, once that is known.
        Bytes bytes = 0;
        State state = State::running;
        bool cancelled = false;
        bool barred = false;
        bool needsConfirmation = false;
        /// It was loaded before the definition last changed, so it may be out of date.
        bool old = false;
    };
    /// An event, with its set as it was just before.
    struct Step {
        Event event;
        Set set;
    };

    Ledger(Engine& engine, const DemandModel& model) : engine_(engine), model_(model), assets_(engine, model) {}

    /// The load events of sets and of assets.
    const std::vector<Event>& running() const { return running_; }
    void end(SetId ticket, Ending ending, std::optional<Bytes> bytes);
    void bar(SetId set) { sets_.at(set).barred = engine_.barFromPooling(set) || sets_.at(set).barred; }
    void requireConfirmation(SetId set);
    void confirmFrees();
    void migrate(const WorldChange& change);

    /// Returns the events of sets.
    std::vector<Step> apply(const Update& update);

    const std::map<SetId, Set>& sets() const { return sets_; }
    const std::map<CellKey, SetId>& shown() const { return shown_; }
    /// The shown sets that share a cell with a block.
    std::vector<CellKey> shownOver(const CellKey& block) const;
    std::int64_t count(State state) const;
    Bytes bytes() const { return setBytes_ + assets_.bytes(); }
    bool empty() const { return sets_.empty() && assets_.empty(); }

private:
    void startLoad(const Event& event);
    void change(const Event& event, Set& set);
    void forget(SetId set);
    void checkTotals() const;

    Engine& engine_;
    const DemandModel& model_;
    AssetChecker assets_;
    std::map<SetId, Set> sets_;
    std::map<CellKey, SetId> shown_;
    std::vector<Event> running_;
    std::set<SetId> tickets_;
    Bytes setBytes_ = 0;
    Bytes peakBytes_ = 0;
    /// Each removed grouping gets a negative index of its own, so that their cells stay apart.
    int lastRemovedGrouping_ = 0;
};

/// Whether two blocks share a cell.
inline bool overlap(const CellKey& a, const CellKey& b) {
    return a.grouping == b.grouping && (a.span < b.span ? a.inSpan(b.span) == b : b.inSpan(a.span) == a);
}

} // namespace farfield::model
