#pragma once

#include "farfield/platform/platform.h"
#include "farfield/simulation/work.h"

#include <iostream>

namespace farfield::cli {

/// Shows a percentage if standard error is a terminal, and turns Ctrl+C into a clean cancel for as long as it lives.
class ProgressLine {
public:
    ProgressLine() = default;
    ProgressLine(const ProgressLine&) = delete;
    ProgressLine& operator=(const ProgressLine&) = delete;
    ~ProgressLine() { std::cerr << (shown_ >= 0 ? "\r     \r" : ""); }

    bool operator()(double done) {
        if (const int percent = static_cast<int>(done * 100); onTerminal_ && percent != shown_) {
            std::cerr << '\r' << (shown_ = percent) << " %";
        }
        return !platform::InterruptScope::interrupted();
    }

private:
    platform::InterruptScope interrupts_;
    bool onTerminal_ = platform::stderrIsTerminal();
    int shown_ = -1;
};

/// Runs a job that takes a Work, under a progress line.
template <class Job>
auto withProgress(Job&& job) {
    ProgressLine progress;
    Work work(std::ref(progress));
    return job(work);
}

} // namespace farfield::cli
