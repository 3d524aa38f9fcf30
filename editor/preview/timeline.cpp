#include "preview/timeline.h"

namespace farfield {
namespace {

Bytes totalOf(const MemoryUse& memory) {
    return memory.shown + memory.loading + memory.pooled;
}

void absorb(Timeline::Sample& sample, const Timeline::Sample& later) {
    sample.memory = totalOf(later.memory) >= totalOf(sample.memory) ? later.memory : sample.memory;
    sample.queued = std::max(sample.queued, later.queued);
    sample.loads += later.loads;
    sample.poolHits += later.poolHits;
    sample.blank = sample.blank || later.blank;
    sample.settled = later.settled;
}

} // namespace

void Timeline::record(Time now, const Statistics& statistics, bool blank, const Probes& probes) {
    const double elapsed = toSeconds(now - std::exchange(last_, now));
    along_ += before_.settled() ? std::min(elapsed, 1.0) : elapsed;
    const bool cameToRest = statistics.settled() && !before_.settled();
    const bool begins = samples_.empty() || along_ - samples_.back().along >= sampleWidth_ / (cameToRest ? 64 : 1);
    const bool measures = begins || statistics.bytes > totalOf(samples_.back().memory);
    const Sample sample{now,
                        along_,
                        measures ? probes.memory() : MemoryUse{},
                        statistics.queued,
                        statistics.loads - before_.loads,
                        statistics.poolHits - before_.poolHits,
                        blank,
                        statistics.settled()};
    before_ = statistics;
    begins ? samples_.push_back(sample) : absorb(samples_.back(), sample);
    if (samples_.size() > mostSamples) {
        for (std::size_t place = 1; place < samples_.size(); ++place) {
            if (place % 2 == 0) {
                samples_[place / 2] = samples_[place];
            } else {
                absorb(samples_[place / 2], samples_[place]);
            }
        }
        samples_.resize((samples_.size() + 1) / 2);
        sampleWidth_ *= 2;
    }
    // A state that lasts is worth keeping more than one on the way to it.
    if (moments_.empty() || along_ - moments_.back().along >= (cameToRest ? momentGap_ / 8 : momentGap_)) {
        keep(probes.moment());
    }
}

void Timeline::keep(std::shared_ptr<const Moment> moment) {
    std::size_t weight = moment->states->cells.size() + moment->states->spares.size();
    for (const Actor& actor : moment->actors) {
        weight += 8;
        for (const PlayerPattern& pattern : actor.patterns) {
            weight += pattern.blocks.size();
        }
    }
    for (const Region& region : moment->setting->world->regions) { // each moment may have a world of its own
        weight += 2 + 2 * region.cells.size();
    }
    weight_ += weight;
    moments_.push_back({along_, std::move(moment), weight});
    if ((moments_.size() > mostMoments || weight_ > mostWeight) && moments_.size() > 2) {
        std::vector<Kept> thinned;
        weight_ = 0;
        for (std::size_t place = (moments_.size() - 1) % 2; place < moments_.size(); place += 2) {
            weight_ += thinned.emplace_back(std::move(moments_[place])).weight;
        }
        moments_ = std::move(thinned);
        momentGap_ = std::max(momentGap_, along_ / static_cast<double>(moments_.size()));
    }
}

const Timeline::Kept* Timeline::nearest(double along) const {
    const auto closer = [along](const Kept& a, const Kept& b) {
        return std::abs(a.along - along) < std::abs(b.along - along);
    };
    return moments_.empty() ? nullptr : &*std::min_element(moments_.begin(), moments_.end(), closer);
}

} // namespace farfield
