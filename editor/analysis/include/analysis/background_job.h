#pragma once

#include "farfield/platform/platform.h"
#include "farfield/simulation/work.h"
#include "farfield/world/result.h"

#include <QObject>

#include <thread>

namespace farfield {

/// Runs one job at a time on a worker thread. Starting another, or destroying this, cancels the running one.
class BackgroundJob : public QObject {
public:
    /// Runs `job(Work&)`, and passes its Result to `take` on the main thread unless it was cancelled.
    template <class Job, class Take>
    void start(Job job, const Take& take) {
        cancel();
        done_ = 0;
        running_ = true;
        thread_ = std::jthread([this, job = std::move(job), take, number = number_](const std::stop_token& stop) {
            platform::lowerThreadPriority();
            Work work([&](double done) {
                done_ = done;
                return !stop.stop_requested();
            });
            std::shared_ptr<decltype(job(work))> result;
            try {
                result = std::make_shared<decltype(job(work))>(job(work));
            } catch (const std::exception& error) {
                result = std::make_shared<decltype(job(work))>(
                    Error{std::string("there is not enough memory, or no thread to be had: ") + error.what()});
            }
            QMetaObject::invokeMethod(
                this,
                [this, result, take, number] {
                    if (number == number_) {
                        running_ = false;
                        take(std::move(*result));
                    }
                },
                Qt::QueuedConnection);
        });
    }

    void cancel() {
        ++number_;
        running_ = false;
        thread_ = {};
    }

    bool isRunning() const { return running_; }
    int percentDone() const { return static_cast<int>(done_ * 100); }

private:
    std::atomic<double> done_ = 0;
    int number_ = 0;
    bool running_ = false;
    std::jthread thread_;
};

} // namespace farfield
