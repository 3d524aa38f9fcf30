#pragma once

#include <atomic>
#include <functional>
#include <mutex>

namespace farfield {

/// A long job: it spreads over the cores, tells how far it is, and can be cancelled.
class Work {
public:
    /// `progress` gets the share that is done, on any thread but on one at a time, and cancels by returning false.
    /// 0 threads is one for each core.
    explicit Work(std::function<bool(double)> progress = {}, unsigned threads = 0);

    /// What follows takes the job from where it is up to this share.
    void stageUntil(double share);
    /// Calls `task` with each number below `count`, in any order. False if it was cancelled.
    bool forEach(std::size_t count, const std::function<void(std::size_t)>& task);
    /// For long tasks to ask now and then.
    bool goesOn();

private:
    std::function<bool(double)> progress_;
    unsigned threads_;
    std::mutex turn_;
    std::atomic<bool> cancelled_ = false;
    double done_ = 0;
    double stageEnd_ = 0;
};

} // namespace farfield
