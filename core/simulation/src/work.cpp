#include "farfield/simulation/work.h"

#include <future>
#include <thread>
#include <vector>

namespace farfield {

Work::Work(std::function<bool(double)> progress, unsigned threads)
    : progress_(std::move(progress)),
      threads_(threads != 0 ? threads : std::max(std::thread::hardware_concurrency(), 1U)) {}

void Work::beginStage(double share) {
    const std::lock_guard lock(mutex_);
    stageEnd_ = std::max(share, done_);
}

Work Work::part(double firstShare, double lastShare) {
    const auto report = [=, this](double done) {
        {
            const std::lock_guard lock(mutex_);
            done_ = std::max(done_, firstShare + done * (lastShare - firstShare));
            stageEnd_ = std::max(stageEnd_, done_);
        }
        return keepGoing();
    };
    return Work(report, threads_);
}

bool Work::keepGoing() {
    const std::lock_guard lock(mutex_);
    cancelled_ = cancelled_ || (progress_ && !progress_(done_));
    return !cancelled_;
}

bool Work::forEach(std::size_t count, const std::function<void(std::size_t)>& task, double part) {
    const double each = part * (stageEnd_ - done_) / static_cast<double>(count);
    std::atomic<std::size_t> next = 0;
    const auto takeTasks = [&] {
        for (std::size_t number = next++; number < count && keepGoing(); number = next++) {
            task(number);
            const std::lock_guard lock(mutex_);
            done_ = std::min(done_ + each, stageEnd_);
        }
    };
    std::vector<std::future<void>> helpers;
    for (std::size_t thread = 1; thread < std::min<std::size_t>(threads_, count); ++thread) {
        helpers.push_back(std::async(std::launch::async, takeTasks));
    }
    takeTasks();
    for (std::future<void>& helper : helpers) {
        helper.get();
    }
    return keepGoing();
}

} // namespace farfield
