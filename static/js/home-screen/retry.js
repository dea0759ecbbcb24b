// The offline page stands at the address that was asked for, so a reload asks again.

document.getElementById("retry").addEventListener("click", () => location.reload());
addEventListener("online", () => location.reload());
