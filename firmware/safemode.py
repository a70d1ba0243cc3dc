import alarm
import microcontroller
import supervisor

try:
    from oracle import blackbox

    reason = str(supervisor.runtime.safe_mode_reason).split(".")[-1]
    blackbox.leave(alarm.sleep_memory, "safe mode: " + reason)
finally:
    microcontroller.reset()
