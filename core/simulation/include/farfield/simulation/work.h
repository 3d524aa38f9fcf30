#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace farfield {

/// A long job that runs tasks on several threads, reports its progress, and can be cancelled.
class Work {
public:
    /// `progress` gets the completed fraction and returns false to cancel. It is called on any thread, but never
    /// concurrently. Pass 0 for `threads` to use one for each core.
    explicit Work(std::function<bool(double)> progress = {}, unsigned threads = 0);

    /// Starts a stage, whose tasks advance the progress from its current value to `share`, between 0 and 1.
    void beginStage(double share);
    /// Calls `task` with each number below `count`, in any order. False if it was cancelled. The tasks take `part` of
    /// what is left of the stage.
    bool forEach(std::size_t count, const std::function<void(std::size_t)>& task, double part = 1);
    /// Work for a job within this one, whose whole progress takes this one's from one share to the other.
    Work part(double firstShare, double lastShare);
    /// Reports progress, and returns false once the job is cancelled. Long tasks should poll it.
    bool keepGoing();

private:
    std::function<bool(double)> progress_;
    unsigned threads_;
    std::mutex mutex_;
    std::atomic<bool> cancelled_ = false;
    double done_ = 0;
    double stageEnd_ = 0;
};

} // namespace farfield
