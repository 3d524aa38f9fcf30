#include "farfield/simulation/run_history.h"

#include "farfield/simulation/simulation.h"

#include <map>

namespace farfield {
namespace {

void raiseTo(RunHistory::Sample& sample, const RunHistory::Sample& more) {
    sample = {sample.time, std::max(sample.bytes, more.bytes), std::max(sample.queued, more.queued),
              std::max(sample.frameTime, more.frameTime)};
}

class HistoryBuilder {
public:
    void observe(const Engine& engine, const Update& update, Time now) {
        for (const Event& event : update.events) {
            if (isAssetEvent(event.kind)) {
                countAssetWaste(engine, event, now);
            } else if (event.set) {
                countWaste(engine, event, now);
            }
        }
        for (; !frees_.empty() && frees_.front().first + RunHistory::reloadWindow < now; frees_.pop_front()) {
            if (const auto freed = freedAt_.find(frees_.front().second);
                freed != freedAt_.end() && freed->second == frees_.front().first) {
                freedAt_.erase(freed);
            }
        }
        sample(now, engine.statistics(), update.frameTime);
    }

    RunHistory finish(Report report) {
        for (const auto& [id, set] : unshown_) {
            result_.neverShownBytes += set.pooled ? set.bytes : 0;
        }
        result_.report = std::move(report);
        return std::move(result_);
    }

private:
    using Content = std::tuple<int, int, GridCell>;
    struct Unshown {
        Bytes bytes = 0;
        bool pooled = false;
    };

    void countWaste(const Engine& engine, const Event& event, Time now) {
        const Content content{event.grouping, event.lod, event.gridCell};
        const auto unshown = unshown_.find(event.set);
        if (event.kind == EventKind::load) {
            const Bytes bytes = engine.spec(event.grouping, event.lod, event.gridCell).bytes;
            const auto freed = freedAt_.find(content);
            const bool again =
                freed != freedAt_.end() && now - freed->second <= RunHistory::reloadWindow && event.attempt == 1;
            result_.loadedBytes += bytes;
            result_.reloads += again ? 1 : 0;
            result_.reloadedBytes += again ? bytes : 0;
            unshown_[event.set] = {bytes};
            freedAt_.erase(content);
        } else if (event.kind == EventKind::free) {
            freedAt_[content] = now;
            frees_.emplace_back(now, content);
        }
        if (unshown != unshown_.end()) {
            unshown->second.pooled = event.kind == EventKind::pool;
            if (event.kind == EventKind::attach || event.kind == EventKind::free) {
                result_.neverShownBytes += event.kind == EventKind::free ? unshown->second.bytes : 0;
                unshown_.erase(unshown);
            }
        }
    }

    void countAssetWaste(const Engine& engine, const Event& event, Time now) {
        if (event.kind == EventKind::freeAsset) {
            assetFreedAt_[event.asset] = now;
        } else if (event.kind == EventKind::loadAsset) {
            const Bytes bytes = engine.asset(event.asset).bytes;
            const auto freed = assetFreedAt_.find(event.asset);
            const bool again =
                freed != assetFreedAt_.end() && now - freed->second <= RunHistory::reloadWindow && event.attempt == 1;
            result_.loadedBytes += bytes;
            result_.reloads += again ? 1 : 0;
            result_.reloadedBytes += again ? bytes : 0;
        }
    }

    void sample(Time now, const Statistics& statistics, Time frameTime) {
        std::vector<RunHistory::Sample>& samples = result_.timeline;
        if (updates_ % updatesPerSample_ == 0 && samples.size() == 512) {
            for (std::size_t index = 0; index < samples.size(); index += 2) {
                raiseTo(samples[index / 2] = samples[index], samples[index + 1]);
            }
            samples.resize(samples.size() / 2);
            updatesPerSample_ *= 2;
        }
        if (updates_++ % updatesPerSample_ == 0) {
            samples.push_back({now});
        }
        raiseTo(samples.back(), {now, statistics.bytes, statistics.queued, frameTime});
    }

    RunHistory result_;
    std::map<SetId, Unshown> unshown_;
    std::map<Content, Time> freedAt_;
    std::map<int, Time> assetFreedAt_;
    std::deque<std::pair<Time, Content>> frees_;
    std::int64_t updates_ = 0;
    std::int64_t updatesPerSample_ = 1;
};

} // namespace

Result<RunHistory> recordHistory(const World& world, const Scenario& scenario, const Sources& sources, Work& work) {
    HistoryBuilder builder;
    auto outcome =
        simulate(world, scenario, sources,
                 [&, updates = 0](const Engine& engine, const Update& update, const Playback& playback) mutable {
                     builder.observe(engine, update, playback.time());
                     return updates++ % 64 != 0 || work.keepGoing();
                 });
    if (const auto* problem = std::get_if<Problem>(&outcome)) {
        return Error{problem->message};
    }
    return work.keepGoing() ? Result(builder.finish(std::move(std::get<Report>(outcome)))) : cancelled();
}

std::vector<RunHistory::Sample> resampled(const RunHistory& history, Time end, int buckets) {
    const auto bucketAt = [&](Time time) {
        return std::min(static_cast<int>(toSeconds(time) / toSeconds(std::max(end, Time{1})) * buckets), buckets - 1);
    };
    std::vector<RunHistory::Sample> result(bucketAt(history.report.time) + 1);
    const std::vector<RunHistory::Sample>& samples = history.timeline;
    for (std::size_t index = 0; index < samples.size(); ++index) {
        const int last = bucketAt(index + 1 < samples.size() ? samples[index + 1].time : history.report.time);
        for (int bucket = bucketAt(samples[index].time); bucket <= last; ++bucket) {
            result[bucket].time = end / buckets * bucket;
            raiseTo(result[bucket], samples[index]);
        }
    }
    return result;
}

} // namespace farfield
