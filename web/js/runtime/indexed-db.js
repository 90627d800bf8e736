/** An IndexedDB request as a promise. @template T @param {IDBRequest<T>} request @returns {Promise<T>} */
export const requestResult = (request) =>
  new Promise((resolve, reject) => {
    request.onsuccess = () => resolve(request.result);
    request.onerror = () => reject(request.error);
  });
