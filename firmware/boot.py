import storage
import supervisor
import usb_cdc
import usb_hid
import usb_midi

from oracle.drive import is_installed

supervisor.runtime.autoreload = False
supervisor.status_bar.console = False  # a host that stopped reading would block it
supervisor.set_usb_identification(product="Aaronson Oracle")
usb_hid.disable()
usb_midi.disable()
usb_cdc.enable(console=True, data=True)
if is_installed():
    # A computer that could write to the drive could also move the slots.
    storage.disable_usb_drive()
